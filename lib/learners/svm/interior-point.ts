// The linear SVM by Mehrotra's predictor-corrector method, with each step solved in the columns' dimension (Ferris and
// Munson, 2002). It takes 10 to 30 steps whatever C is, where sequential minimal optimisation crawls at a large C.
//
// Each row has  sign * margin + loss - surplus = 1  and a multiplier between 0 and C. At the optimum both
// multiplier * surplus and (C - multiplier) * loss are zero; the steps shrink those products together.
import type { Matrix } from '@/lib/table/types';
import { openDesign, type Hyperplane } from '../linear/design';

const MOST_STEPS = 200;
/** Mehrotra's steps can cycle, about once in 2,000 small problems. Plain steps, slower but sure, follow these many. */
const BOLD_STEPS = 40;
const PLAIN_SHRINKAGE = 0.3;
/** The duality gap that is left, as a share of the objective. */
const TOLERANCE = 1e-6;
/** A step goes this share of the way to the nearest bound. */
const CAUTION = 0.995;

function openProblem(input: Matrix, rows: Int32Array, firstRows: number) {
  const design = openDesign(input, rows, ({ width, slots }) => ({
    plane: [Float64Array, width],
    move: [Float64Array, width],
    factor: [Float64Array, width * width],
    stiffness: [Float64Array, slots],
    products: [Float64Array, slots],
  }));
  const perRow = () => new Float64Array(rows.length);
  return {
    ...design,
    ...design.arrays,
    columns: input.columns.length,
    signs: perRow().fill(1).fill(-1, firstRows),
    multipliers: perRow(),
    surpluses: perRow(),
    losses: perRow(),
    multiplierMoves: perRow(),
    surplusMoves: perRow(),
    lossMoves: perRow(),
    pulls: perRow(),
  };
}

type Problem = ReturnType<typeof openProblem>;

/** Factorises the step's matrix, and returns the duality gap and the sum of the losses. */
function prepareStep(problem: Problem, penalty: number) {
  const { run, width, columns, factor, stiffness, multipliers, surpluses, losses } = problem;
  let gap = 0;
  let loss = 0;
  for (let i = 0; i < multipliers.length; i++) {
    const multiplier = multipliers[i];
    const room = penalty - multiplier;
    stiffness[i] = (multiplier * room) / (losses[i] * multiplier + surpluses[i] * room);
    gap += multiplier * surpluses[i] + room * losses[i];
    loss += losses[i];
  }
  run.addSquares(stiffness.byteOffset, factor.fill(0).byteOffset);
  for (let j = 0; j < width; j++) if (j !== columns) factor[j * width + j] += 1;
  run.factorise(factor.byteOffset);
  return { gap, loss };
}

/**
 * Newton's step towards products that all equal `target`, corrected for the second-order terms of the moves now held.
 * Returns the longest length that keeps within the bounds.
 */
function findMoves(problem: Problem, penalty: number, target: number): number {
  const { run, columns, plane, move, factor, stiffness, products, signs, pulls } = problem;
  const { multipliers, surpluses, losses, multiplierMoves, surplusMoves, lossMoves } = problem;
  for (let i = 0; i < signs.length; i++) {
    surplusMoves[i] = (target - multiplierMoves[i] * surplusMoves[i]) / multipliers[i] - surpluses[i];
    lossMoves[i] = (target + multiplierMoves[i] * lossMoves[i]) / (penalty - multipliers[i]) - losses[i];
    pulls[i] = surplusMoves[i] - lossMoves[i];
    products[i] = signs[i] * (multipliers[i] + stiffness[i] * pulls[i]);
  }
  run.correlate(products.byteOffset, move.fill(0).byteOffset);
  run.addScaled(move.byteOffset, -1, plane.byteOffset, columns);
  run.solve(factor.byteOffset, move.byteOffset);
  run.multiply(move.byteOffset, products.byteOffset);
  let steepest = 0;
  for (let i = 0; i < signs.length; i++) {
    const change = stiffness[i] * (pulls[i] - signs[i] * products[i]);
    const ofMultiplier = change / multipliers[i];
    const ofRoom = change / (penalty - multipliers[i]);
    multiplierMoves[i] = change;
    const ofSurplus = (surplusMoves[i] -= surpluses[i] * ofMultiplier) / surpluses[i];
    const ofLoss = (lossMoves[i] += losses[i] * ofRoom) / losses[i];
    if (-ofMultiplier > steepest) steepest = -ofMultiplier;
    if (ofRoom > steepest) steepest = ofRoom;
    if (-ofSurplus > steepest) steepest = -ofSurplus;
    if (-ofLoss > steepest) steepest = -ofLoss;
  }
  return 1 / steepest;
}

function gapAfter(problem: Problem, penalty: number, length: number): number {
  const { multipliers, surpluses, losses, multiplierMoves, surplusMoves, lossMoves } = problem;
  let gap = 0;
  for (let i = 0; i < multipliers.length; i++) {
    const multiplier = multipliers[i] + length * multiplierMoves[i];
    gap +=
      multiplier * (surpluses[i] + length * surplusMoves[i]) +
      (penalty - multiplier) * (losses[i] + length * lossMoves[i]);
  }
  return gap;
}

function takeStep(problem: Problem, length: number): void {
  const {
    run,
    width,
    plane,
    move,
    multipliers,
    surpluses,
    losses,
    multiplierMoves,
    surplusMoves,
    lossMoves,
  } = problem;
  run.addScaled(plane.byteOffset, length, move.byteOffset, width);
  for (let i = 0; i < multipliers.length; i++) {
    multipliers[i] += length * multiplierMoves[i];
    surpluses[i] += length * surplusMoves[i];
    losses[i] += length * lossMoves[i];
  }
}

function solve(problem: Problem, penalty: number): boolean {
  const { run, plane, columns, signs } = problem;
  // This start meets each row's equation, and every step keeps it.
  plane.fill(0);
  problem.multipliers.fill(penalty / 4);
  problem.surpluses.fill(1);
  problem.losses.fill(2);
  // The multipliers do not match the plane at first. A step removes its length's share of the mismatch.
  let mismatch = 1;
  for (let step = 0; step < MOST_STEPS; step++) {
    const { gap, loss } = prepareStep(problem, penalty);
    const objective = run.dot(plane.byteOffset, plane.byteOffset, columns) / 2 + penalty * loss;
    if (gap <= TOLERANCE * objective && mismatch <= TOLERANCE) return true;
    problem.multiplierMoves.fill(0);
    const shrinkage =
      step < BOLD_STEPS
        ? (gapAfter(problem, penalty, Math.min(1, findMoves(problem, penalty, 0))) / gap) ** 3
        : PLAIN_SHRINKAGE;
    const target = (shrinkage * gap) / (2 * signs.length);
    const length = Math.min(1, CAUTION * findMoves(problem, penalty, target));
    if (!(length > 0)) return false;
    takeStep(problem, length);
    mismatch *= 1 - length;
  }
  return false;
}

/** For each C, the plane that has the first `firstRows` of `rows` on its positive side, and the rest on the other. */
export function separate(
  input: Matrix,
  rows: Int32Array,
  firstRows: number,
  penalties: number[],
): (Hyperplane & { converged: boolean })[] {
  const problem = openProblem(input, rows, firstRows);
  return penalties.map((penalty) => ({
    converged: solve(problem, penalty),
    ...problem.hyperplaneOf(problem.plane),
  }));
}
