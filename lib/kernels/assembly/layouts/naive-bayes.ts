/** Mills' ratio, a normal tail over the density where it starts, is tabled at this many points a standard deviation. */
export const RATIOS_A_DEVIATION = 8;
/** As far as the end of the widest interval that has any mass. */
export const RATIOS = 25 * RATIOS_A_DEVIATION;
export const MEMO_SLOTS = 1024;
