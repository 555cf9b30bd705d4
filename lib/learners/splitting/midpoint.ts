/** A value in [low, high), as near the middle as doubles allow. It cannot overflow. */
export function midpoint(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  return middle >= low && middle < high ? middle : low;
}
