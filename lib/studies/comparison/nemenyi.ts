import erfc from '@stdlib/math-base-special-erfc';

const STEP = 0.05;
const REACH = 8;
const below = (z: number) => erfc(-z * Math.SQRT1_2) / 2;

/** The chance that `count` standard normal values lie within `range` of each other. */
function rangeCdf(range: number, count: number): number {
  let total = 0;
  for (let z = -REACH; z <= REACH; z += STEP)
    total += Math.exp(-(z * z) / 2) * (below(z) - below(z - range)) ** (count - 1);
  return (count * total * STEP) / Math.sqrt(2 * Math.PI);
}

/** The studentised range at 5% and infinite degrees of freedom, over √2. */
export function nemenyiQ(algorithms: number): number {
  let [low, high] = [0, REACH];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (rangeCdf(middle, algorithms) < 0.95) low = middle;
    else high = middle;
  }
  return low * Math.SQRT1_2;
}
