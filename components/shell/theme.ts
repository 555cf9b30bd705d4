/** A cookie, so that the server sends the chosen theme with the page and nothing flashes. */
export const THEME_COOKIE = 'whichfit-theme';
