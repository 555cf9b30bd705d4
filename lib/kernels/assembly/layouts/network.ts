/** The share of Adam's two moments that each step keeps. */
export const MEAN_MEMORY = 0.9;
export const SQUARE_MEMORY = 0.99;
