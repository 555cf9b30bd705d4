import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { argMax, sum } from '@/lib/core/statistics';
import { allRows } from '@/lib/table/rows';
import { blend } from './blend';
import { calibrate, crossCalibrate } from './calibration';
import { heldOutOf } from './held-out';
import { SCORERS } from './metrics';

const sigmoid = (logOdds) => 1 / (1 + Math.exp(-logOdds));
const pairs = (chances) => Float64Array.from(chances.flatMap((chance) => [1 - chance, chance]));

/** Five folds, each a stretch of the rows. */
function heldOutFor(labels, classCount = 2, inTimeOrder = false) {
  const rows = allRows(labels.length);
  const foldOf = (row) => Math.floor((5 * row) / rows.length);
  const splits = [0, 1, 2, 3, 4].map((fold) => ({
    train: { rows: rows.filter((row) => foldOf(row) !== fold) },
    test: { rows: rows.filter((row) => foldOf(row) === fold) },
  }));
  const problem = { rows: rows.length, labels: Int32Array.from(labels), classes: Array(classCount).fill('') };
  return heldOutOf(problem, splits, inTimeOrder);
}

function draw(count, centre, seed = 1) {
  const random = createRandom(seed);
  const logOdds = Array.from({ length: count }, () => centre + 1.5 * random.normal());
  return { logOdds, labels: logOdds.map((each) => Number(random.fraction() < sigmoid(each))) };
}

test.each([
  [
    'overconfident and biased probabilities',
    false,
    (logOdds) => pairs(logOdds.map((each) => sigmoid(2 * each + 5))),
  ],
  ['margins', true, (logOdds) => Float64Array.from(logOdds.flatMap((each) => [-each / 4, each / 4]))],
])('%s come back to the true chances', (_, areMargins, scoresOf) => {
  const { logOdds, labels } = draw(20_000, -3);
  const { calibration, probabilities } = crossCalibrate(heldOutFor(labels), scoresOf(logOdds), areMargins);
  expect(sum(probabilities.filter((_, cell) => cell % 2)) / sum(labels)).toBeCloseTo(1, 1.5);
  const found = calibrate(calibration, scoresOf([-3, -1, 0])).filter((_, cell) => cell % 2);
  [0.047, 0.269, 0.5].forEach((truth, index) =>
    expect(Math.abs(found[index] / truth - 1)).toBeLessThan(0.15),
  );
});

test('without a measurable bias, calibration changes no label', () => {
  const { logOdds, labels } = draw(1000, 0);
  const scores = pairs(logOdds.map((each) => sigmoid(3 * each)));
  const { calibration } = crossCalibrate(heldOutFor(labels), scores, false);
  expect(calibration.offsets.map(Math.abs)).toEqual([0, 0]);
  const calibrated = calibrate(calibration, scores);
  expect(labels.map((_, row) => argMax(calibrated, 2 * row, 2))).toEqual(
    logOdds.map((each) => Number(each > 0)),
  );
});

test.each([
  ['calibration', (heldOut, members) => crossCalibrate(heldOut, members[0], false)],
  ['blend', (heldOut, members) => blend(heldOut, members, 'accuracy')],
])("a fold's %s sees neither its own classes nor, in time order, later ones", (_, learn) => {
  const { logOdds, labels } = draw(500, 0);
  const members = [2, -0.5, 0.5].map((slope) => pairs(logOdds.map((each) => sigmoid(slope * each))));
  // Swapping rows' classes leaves the shares of the training rows, which may be known, as they were.
  const reversed = (from, to) => labels.toSpliced(from, to - from, ...labels.slice(from, to).reverse());
  const third = (given, inTimeOrder) =>
    learn(heldOutFor(given, 2, inTimeOrder), members).probabilities.slice(400, 600);
  const gap = (a, b) => Math.max(...a.map((value, cell) => Math.abs(value - b[cell])));
  expect(gap(third(reversed(200, 300), false), third(labels, false))).toBeLessThan(0.002);
  expect(gap(third(reversed(300, 500), true), third(labels, true))).toBeLessThan(0.002);
  expect(gap(third(reversed(300, 500), false), third(labels, false))).toBeGreaterThan(0.05);
});

test('a blend of two half-informed members reaches the loss of knowing both, and of noise no better than a constant', () => {
  const random = createRandom(3);
  const sides = Array.from({ length: 4000 }, () => [random.normal(), random.normal()]);
  const labels = sides.map(([a, b]) => Number(random.fraction() < sigmoid(a + b)));
  const noise = () => pairs(labels.map(() => 0.3 + 0.4 * random.fraction()));
  const members = [0, 1].map((side) => pairs(sides.map((own) => sigmoid(0.8 * own[side]))));
  const found = blend(heldOutFor(labels), [...members, noise()], 'log-loss');
  const best = SCORERS.logLoss({ ...found, probabilities: pairs(sides.map(([a, b]) => sigmoid(a + b))) });
  expect(SCORERS.logLoss(found) - best).toBeLessThan(0.02);
  expect(
    SCORERS.logLoss(blend(heldOutFor(labels), Array.from({ length: 20 }, noise), 'log-loss')),
  ).toBeGreaterThan(0.69);
});

test('any scores give probabilities above 0 that add up to 1', () => {
  const row = fc.record({
    label: fc.nat(2),
    scores: fc.array(fc.constantFrom(0, 1, 0.5, 1e-300, 1e-5), { minLength: 3, maxLength: 3 }),
  });
  fc.assert(
    fc.property(fc.array(row, { minLength: 5, maxLength: 40 }), fc.constantFrom(1, -1e12), (rows, scale) => {
      const scores = Float64Array.from(rows.flatMap((each) => each.scores.map((score) => scale * score)));
      const { probabilities } = crossCalibrate(
        heldOutFor(
          rows.map(({ label }) => label),
          3,
        ),
        scores,
        scale !== 1,
      );
      expect(Math.min(...probabilities)).toBeGreaterThanOrEqual(1e-6);
      expect(sum(probabilities)).toBeCloseTo(rows.length, 8);
    }),
  );
});
