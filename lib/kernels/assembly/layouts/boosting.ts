/** Slots are searched this many at once. */
export const LANES = 4;
/** One bin of a group's histogram: four pairs of 32-bit sums, the hessian and then the gradient. */
export const BIN_BYTES = 32;
export const MOST_BINS = 256;
export const MOST_LEAVES = 32;
export const LEAST_ROWS = 20;
export const LEARNING_RATE = 0.1;
/** Chances are whole numbers out of this. */
export const CERTAIN = 1 << 24;
/** Arrays over the rows are padded to whole words of a bit set. */
export const ROW_BLOCK = 64;
