export const TILE_ROWS = 8;
/** Rows that are searched for at once. */
export const QUERIES = 4;
/** Pairs of rows wait until there are this many, and are then measured together. */
export const PAIRS_AT_ONCE = 2048;
/** Columns whose products are summed in f32 before they are added up in f64. A multiple of 4. */
export const BLOCK_COLUMNS = 64;
