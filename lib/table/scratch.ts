const MOST_KEPT = 1 << 14;

/**
 * A source of one scratch array at a time, of at least the length asked for and with any contents. Making a short
 * array costs more than ranking a short column, so one is kept; long ones are not, so that their memory is freed.
 */
export function createScratch(): (length: number) => Int32Array {
  const kept = new Int32Array(MOST_KEPT);
  return (length) => (length <= MOST_KEPT ? kept : new Int32Array(length));
}
