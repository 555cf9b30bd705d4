import { expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { mean, sum } from '@/lib/core/statistics';
import { sigmoid } from '@/lib/learners/probabilities';
import { randomProblem } from '@/test/tables';
import { blend, pool } from './blend';
import { planFolds } from './folds';
import { heldOutOfPlan } from './held-out';

function setUp(rows, rest = {}) {
  const problem = { ...randomProblem({ rows, numbers: 1, categories: 0, signal: 0 }), ...rest };
  const heldOut = heldOutOfPlan(problem, planFolds(problem, { seed: 1 }));
  const random = createRandom(2);
  const memberOf = (logOdds) =>
    [...heldOut.actual].map(logOdds).flatMap((odds) => [sigmoid(-odds), sigmoid(odds)]);
  return {
    heldOut,
    // A unit normal about ±1/2 is its own log odds.
    witness: () => memberOf((label) => label - 0.5 + random.normal()),
    noise: () => memberOf(() => random.normal()),
  };
}

const lossOf = ({ actual, probabilities }) =>
  mean(Array.from(actual, (label, row) => -Math.log(probabilities[2 * row + label])));

test('pooling multiplies the odds, each to the power of its weight times the slope', () => {
  const members = [
    [0.2, 0.8],
    [0.1, 0.9],
  ];
  const plain = { offsets: [0, 0], floor: null, doubt: 0 };
  expect(pool(members, [0.5, 0.5], { ...plain, slope: 1 })[1]).toBeCloseTo(6 / 7, 12);
  expect(pool(members, [0.5, 0.5], { ...plain, slope: 2 })[1]).toBeCloseTo(36 / 37, 12);
});

test("independent witnesses' log odds add up, as by Bayes's rule, and noise is left out", () => {
  const { heldOut, witness, noise } = setUp(6000);
  const { weights, calibration } = blend(heldOut, [witness(), noise(), witness(), noise()], 'accuracy');
  [0.5, 0, 0.5, 0].forEach((weight, member) => expect(weights[member]).toBeCloseTo(weight, 1));
  expect([weights[1], weights[3]]).toEqual([0, 0]);
  expect(Math.abs(calibration.slope - 2)).toBeLessThan(0.2);
});

test('a blend of much noise scores at chance, though its own weights fit the rows', () => {
  const { heldOut, noise } = setUp(300);
  const members = Array.from({ length: 40 }, noise);
  const blended = blend(heldOut, members, 'accuracy');
  expect(lossOf(blended)).toBeGreaterThan(Math.LN2 - 0.005);
  const refitted = { ...blended, probabilities: pool(members, blended.weights, blended.calibration) };
  expect(lossOf(refitted)).toBeLessThan(Math.LN2 - 0.02);
});

test("a fold's answers do not depend on its own classes", () => {
  const { heldOut, witness } = setUp(200);
  const members = [witness(), witness()];
  const actual = heldOut.actual.map((label, row) => (heldOut.foldOf[row] === 0 ? 1 - label : label));
  const [before, after] = [heldOut, { ...heldOut, actual }].map((each) =>
    blend(each, members, 'accuracy').probabilities.filter((_, cell) => heldOut.foldOf[cell >> 1] === 0),
  );
  expect(after).toEqual(before);
});

test('members that are always wrong still give weights, and answers near the class shares', () => {
  const { heldOut } = setUp(200, { times: Float64Array.from({ length: 200 }, (_, row) => row) });
  const wrong = [...heldOut.actual].flatMap((label) => (label ? [0.9, 0.1] : [0.1, 0.9]));
  const { weights, calibration, probabilities } = blend(heldOut, [wrong, wrong], 'accuracy');
  expect(sum(weights)).toBe(1);
  expect(probabilities.every((probability) => probability > 0)).toBe(true);
  expect(pool([wrong, wrong], weights, calibration)[0]).toBeCloseTo(heldOut.shares[0], 1);
});
