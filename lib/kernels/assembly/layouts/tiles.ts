/** The SVM and the mixed distance keep training rows in tiles of this many, column by column. Their loops are unrolled for it. */
export const TILE_BITS = 4;
export const TILE_ROWS = 1 << TILE_BITS;
