import { Matrix, solve } from 'ml-matrix';
import { dot, softmax } from './forecast';

/** One choice: each option's terms, and the share of the outcome that went to it. */
export interface Choice {
  options: number[][];
  shares: number[];
}

const MOST_STEPS = 30;

function lossOf(choices: readonly Choice[], weights: number[], centre: readonly number[]): number {
  let loss = weights.reduce((total, weight, j) => total + (weight - centre[j]) ** 2 / 2, 0);
  for (const { options, shares } of choices) {
    const chances = softmax(options.map((terms) => dot(terms, weights)));
    loss -= dot(
      shares,
      chances.map((chance) => Math.log(chance + 1e-300)),
    );
  }
  return loss;
}

/** McFadden's (1974) conditional logit, by Newton's method, with a unit normal prior about `centre`. */
export function fitLogit(
  choices: readonly Choice[],
  centre: readonly number[],
): { weights: number[]; loss: number } {
  let weights = [...centre];
  let loss = lossOf(choices, weights, centre);
  for (let step = 0; step < MOST_STEPS; step++) {
    const gradient = weights.map((weight, j) => weight - centre[j]);
    const hessian = Matrix.eye(weights.length).to2DArray();
    for (const { options, shares } of choices) {
      const chances = softmax(options.map((terms) => dot(terms, weights)));
      const typical = weights.map((_, j) =>
        options.reduce((total, terms, option) => total + chances[option] * terms[j], 0),
      );
      options.forEach((terms, option) => {
        for (let j = 0; j < terms.length; j++) {
          gradient[j] += (chances[option] - shares[option]) * terms[j];
          if (terms[j] === 0) continue;
          for (let k = 0; k < terms.length; k++)
            hessian[j][k] += chances[option] * terms[j] * (terms[k] - typical[k]);
        }
      });
    }
    const direction = solve(new Matrix(hessian), Matrix.columnVector(gradient)).to1DArray();
    const before = { weights, loss };
    for (let stride = 1; stride > 1e-3 && loss === before.loss; stride /= 2) {
      const next = before.weights.map((weight, j) => weight - stride * direction[j]);
      const nextLoss = lossOf(choices, next, centre);
      if (nextLoss < loss) [weights, loss] = [next, nextLoss];
    }
    if (before.loss - loss < 1e-4) break;
  }
  return { weights, loss };
}
