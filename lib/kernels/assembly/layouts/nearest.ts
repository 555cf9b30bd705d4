export const TILE_ROWS = 8;
/** Rows that are searched for at once. */
export const QUERIES = 4;
