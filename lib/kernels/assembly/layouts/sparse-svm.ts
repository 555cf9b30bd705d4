/** Machines that are fitted at once. An array by lane has this many values for each term or row. */
export const LANES = 8;
