// Limited-memory BFGS (Nocedal and Wright, Numerical Optimization, chapter 7) with a preconditioner.

export const HISTORY = 8;
/** Room for this many vectors is needed beside the point and its gradient. */
export const WORK_VECTORS = 2 * HISTORY + 1;

export const MOST_ITERATIONS = 1000;
const MOST_HALVINGS = 30;
const SUFFICIENT_DECREASE = 1e-4;

/** Vectors lie in the kernel's memory. */
export interface Objective {
  readonly point: Float64Array;
  readonly gradient: Float64Array;
  readonly work: Float64Array;
  /** Whether to stop, given the value and about twice what a full step would take off it. */
  isNearEnough(value: number, promise: number): boolean;
  /**
   * Returns the value at `point` and sets `gradient`. With `renew`, it also rebuilds the preconditioner there. For a
   * value above `ceiling` it may do neither, and return infinity.
   */
  evaluate(renew: boolean, ceiling: number): number;
  /** Multiplies in place by an estimate of the inverse Hessian. */
  precondition(vector: Float64Array): void;
  /** Iterations between renewals; infinite where the preconditioner is fixed. */
  readonly renewEvery: number;
  dot(first: Float64Array, second: Float64Array): number;
  addScaled(target: Float64Array, factor: number, source: Float64Array): void;
}

interface Secant {
  step: Float64Array;
  change: Float64Array;
  curvature: number;
}

/** Sets `direction` to the inverse Hessian's estimate times the gradient. `history` is newest first. */
function findDirection(
  objective: Objective,
  history: Secant[],
  scale: number,
  direction: Float64Array,
): void {
  const { dot, addScaled } = objective;
  direction.set(objective.gradient);
  const shares = history.map(({ step, change, curvature }) => {
    const share = dot(step, direction) / curvature;
    addScaled(direction, -share, change);
    return share;
  });
  objective.precondition(direction);
  addScaled(direction, scale - 1, direction);
  for (let i = history.length - 1; i >= 0; i--) {
    const { step, change, curvature } = history[i];
    addScaled(direction, shares[i] - dot(change, direction) / curvature, step);
  }
}

/** Moves `objective.point` to the minimum. Returns false if it stopped at the iteration limit. */
export function minimise(objective: Objective): boolean {
  const { point, gradient, work, dot, addScaled, renewEvery } = objective;
  const vector = (index: number) => work.subarray(index * point.length, (index + 1) * point.length);
  const direction = vector(2 * HISTORY);
  let history: Secant[] = [];
  let scale = 1;
  let value = objective.evaluate(true, Infinity);
  for (let iteration = 1; iteration <= MOST_ITERATIONS; iteration++) {
    findDirection(objective, history, scale, direction);
    const slope = dot(gradient, direction);
    if (objective.isNearEnough(value, slope)) return true;

    const place = 2 * (iteration % HISTORY);
    const [step, change] = [vector(place), vector(place + 1)];
    const renew = iteration % renewEvery === 0;
    const before = value;
    change.fill(0);
    addScaled(change, -1, gradient);
    let length = 1;
    addScaled(point, -length, direction);
    for (let halvings = 0; ; halvings++) {
      // The margin keeps rounding from ruling out a step that would pass.
      value = objective.evaluate(renew, halvings < MOST_HALVINGS ? before * (1 + 1e-9) : Infinity);
      if (value <= before - SUFFICIENT_DECREASE * length * slope || halvings === MOST_HALVINGS) break;
      length /= 2;
      addScaled(point, length, direction);
    }
    step.fill(0);
    addScaled(step, -length, direction);
    addScaled(change, 1, gradient);
    const curvature = dot(step, change);
    if (!(curvature > 0 && value < before)) return true;

    history = [{ step, change, curvature }, ...history.slice(0, HISTORY - 1)];
    direction.set(change);
    objective.precondition(direction);
    scale = renew ? 1 : curvature / dot(change, direction);
    if (renew) history = [];
  }
  return false;
}
