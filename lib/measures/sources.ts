export const SMITH = 'Smith, Woo, Ciesielski and Ibrahim (2001)';
export const UDDIN = 'Uddin and Lu (2024)';
