import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { overviewOf } from '@/lib/analysis/pipeline';
import { crossValidate } from '@/lib/evaluation/cross-validation';
import { scoreAnswers } from '@/lib/evaluation/metrics';
import { learnerById } from '@/lib/learners/registry';
import { createRandom } from '@/lib/core/random';
import { analyse, benchmark, csvOf } from '@/test/analyses';

const word = (index) => `W${index}`.replace(/\d/g, (digit) => 'aeioubdfgk'[digit]);
const day = (index) => new Date(Date.UTC(2021, 0, 1 + index)).toISOString().slice(0, 10);
const noise = (random) => random.normal().toFixed(3);
const coin = (random, share = 0.5) => (random.fraction() < share ? 'yes' : 'no');
const holdoutOf = async (csv, options) => (await analyse(csv, { target: 'y', ...options })).task.holdout;
const quickly = (csv, options) =>
  benchmark(csv, { target: 'y', algorithms: ['ibk', 'naive-bayes', 'c45', 'decision-tree'], ...options });

/** Subjects in no order, each with a class drawn by lot and some fixed traits. */
function subjectsCsv({ subjects, each, classes = 2, seed = 1 }, cellsOf) {
  const random = createRandom(seed, 'subjects');
  const people = Array.from({ length: subjects }, (_, index) => ({
    index,
    y: `c${random.below(classes)}`,
    traits: Array.from({ length: 4 }, () => random.normal()),
  }));
  const order = random.shuffle(Array.from({ length: subjects * each }, (_, row) => people[row % subjects]));
  return csvOf(order.length, (each, row) => ({ ...cellsOf(order[row], each), y: order[row].y }), seed);
}

const near = (trait, random) => (trait + 0.03 * random.normal()).toFixed(3);
const byName = ({ index }, random) => ({ Lieferant: word(index), a: noise(random), b: noise(random) });
const byNumber = ({ index, traits }, random) => ({
  Konto: 40_000 + 37 * index,
  a: near(traits[0], random),
  b: near(traits[1], random),
});
const asTwins = ({ traits }, random) => ({
  age: 20 + random.below(60),
  ...Object.fromEntries(traits.map((trait, index) => [`lab${index}`, trait.toFixed(2)])),
});

/** The share of "yes" is high or low by turns, for two years at a time. */
const driftCsv = (name, cellOf, seed = 1) =>
  csvOf(
    720,
    (random) => {
      const year = random.below(24);
      return { [name]: cellOf(year), a: noise(random), y: coin(random, year % 4 < 2 ? 0.9 : 0.1) };
    },
    seed,
  );

describe('noise is never promised more than chance', () => {
  /** The verdict's own test passes noise once in twenty, so this allows four standard errors instead. */
  async function expectChance(csv, units) {
    const { results, evaluation, verdict } = await quickly(csv, { metric: 'balanced-accuracy' });
    expect(Math.max(...results.map(({ score }) => score))).toBeLessThan(0.5 + 2 / Math.sqrt(units));
    expect(evaluation.scheme).not.toBe('stratified');
    expect(verdict.alternatives).toHaveLength(1);
  }
  const shapes = fc.record({
    subjects: fc.integer({ min: 80, max: 150 }),
    each: fc.integer({ min: 2, max: 6 }),
    seed: fc.nat(),
  });

  test.each([
    ['subjects with names', byName],
    ['subjects with numbers', byNumber],
    ['twins', asTwins],
  ])('with %s', async (_, cellsOf) => {
    await fc.assert(
      fc.asyncProperty(shapes, (shape) => expectChance(subjectsCsv(shape, cellsOf), shape.subjects)),
      { numRuns: 4 },
    );
  });

  test('with drift, however the time is written', async () => {
    const spellings = [
      (year) => 1995 + year,
      // Weeks, since by months the turns would be a season, which can be learned.
      (year) => day(7 * year),
      (year) => `${2000 + (year >> 2)}Q${1 + (year % 4)}`,
    ];
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...spellings), fc.nat(), (cellOf, seed) =>
        expectChance(driftCsv('Zeit', cellOf, seed), 600),
      ),
      { numRuns: 4 },
    );
  });
});

describe('a subject that decides the class', () => {
  const vendors = subjectsCsv({ subjects: 60, each: 12, classes: 4 }, byName);

  test('gets both figures, and the option that switches reaches the higher', async () => {
    const { verdict } = await quickly(vendors);
    expect(verdict.headline).toMatch(
      /^Nothing clearly beats .* for a new "Lieferant"\. For a "Lieferant" already in the table, expect about 100.0% accuracy\.$/,
    );
    expect(verdict.alternatives).toEqual([
      { for: 'known-subjects', score: 1, column: 'Lieferant', options: { sameSubjects: true } },
    ]);
    const switched = await quickly(vendors, verdict.alternatives[0].options);
    expect(switched.verdict).toMatchObject({ alternatives: [], suspiciousColumns: [] });
    expect(switched.verdict.headline).toMatch(/expect 100.0% accuracy .* already in the table/);
  });

  // Of two rows, four in five have the other in training; the rest are guessed.
  test.each([
    [{ subjects: 300, each: 2, classes: 2 }, byNumber, 0.9],
    [{ subjects: 400, each: 3, classes: 25 }, byName, 0.96],
  ])('is promised what the algorithm for known subjects reaches: %o', async (shape, cellsOf, expected) => {
    const main = await analyse(subjectsCsv(shape, cellsOf), { target: 'y' });
    const { task, plan, metric } = main.known.analysis();
    expect(task.problem.predictors.map(({ name }) => name)).toEqual(['a', 'b', main.known.column]);
    expect(task.problem.predictors[2].levels).toContain(cellsOf === byName ? 'Wa' : '40037');
    const reached = scoreAnswers(
      crossValidate(task.problem, plan, learnerById(main.known.algorithm), { metric, seed: 1 }),
      metric,
    );
    expect(reached).toBeGreaterThan(expected - 0.04);
    expect(Math.abs(reached - main.alternatives[0].score)).toBeLessThan(0.02);
  });

  test('still groups the folds when it is left out, if the other cells give it away', async () => {
    const analysis = await analyse(subjectsCsv({ subjects: 60, each: 8 }, byNumber), {
      target: 'y',
      ignore: ['Konto'],
    });
    expect(analysis.task.holdout.subject).toMatchObject({ column: 'Konto', apart: true });
    expect(analysis.known).toBeUndefined();
  });

  test('is found where its numbers count up in each wave, as a saved index does', async () => {
    const csv = csvOf(500, (random, row) => ({
      nr: row % 100,
      a: noise(random),
      y: coin(createRandom(row % 100)),
    }));
    expect((await holdoutOf(csv)).subject).toMatchObject({ column: 'nr', basis: 'measured' });
  });

  test('is left alone as it is', async () => {
    const { evaluation } = overviewOf(await analyse(vendors, { target: 'y', asIs: true }));
    expect(evaluation).toMatchObject({ scheme: 'stratified', alternatives: [] });
  });
});

test.each([
  ['a subject', byName, { subject: { column: 'Lieferant' } }],
  ['twins', asTwins, { subject: null, twins: { apart: true } }],
])('a table too large to search whole shows %s', async (_, cellsOf, expected) => {
  expect(await holdoutOf(subjectsCsv({ subjects: 11_000, each: 3 }, cellsOf))).toMatchObject(expected);
});

test('ordinary categories, ages and dates change nothing, and get no warning', async () => {
  const csv = csvOf(1500, (random) => {
    const [city, age, x] = [random.below(30), 18 + random.below(60), random.normal()];
    const lean = (city % 3) - 1 + (age - 48) / 15 + x;
    const born = day(-365 * age - random.below(365));
    return {
      city: word(city),
      age,
      born,
      sold: day(random.below(700)),
      x,
      y: coin(random, 1 / (1 + Math.exp(-lean))),
    };
  });
  const { evaluation, notices } = overviewOf(await analyse(csv, { target: 'y' }));
  expect(evaluation).toMatchObject({ scheme: 'stratified', alternatives: [] });
  expect(notices).toEqual([]);
});

test('a code of the class that is left out is no subject', async () => {
  const csv = csvOf(900, (random) => {
    const [batch, y] = [random.below(30), coin(random)];
    return { batch, code: `${word(batch)}-${y}`, y };
  });
  expect((await holdoutOf(csv, { ignore: ['code'] })).subject).toBeNull();
});

describe('drift', () => {
  test('is shuffled away only on request, with a warning', async () => {
    const csv = driftCsv('año', (year) => 1995 + year);
    const { evaluation, notices } = overviewOf(await analyse(csv, { target: 'y', shuffle: true }));
    expect(evaluation).toMatchObject({
      scheme: 'stratified',
      holdout: { time: { column: 'año', forward: false } },
    });
    expect(notices).toMatchObject([{ code: 'date-without-time', level: 'warning' }]);
  });

  test('that is steady is found too, and rows without a date are kept', async () => {
    const csv = csvOf(900, (random, row) => ({
      when: row % 30 === 7 ? '' : day(row),
      a: noise(random),
      b: noise(random),
      y: coin(random, 0.1 + row / 1125),
    }));
    const { task, plan } = await analyse(csv, { target: 'y' });
    expect([plan.scheme, task.problem.rows]).toEqual(['forward', 900]);
    expect(plan.testRows.some((row) => row % 30 === 7)).toBe(false);
  });
});
