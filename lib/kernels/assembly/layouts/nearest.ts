export const TILE_ROWS = 8;
/** Rows that are searched for at once. */
export const QUERIES = 4;
/** Pairs of rows wait until there are this many, and are then measured together. */
export const PAIRS_AT_ONCE = 2048;
