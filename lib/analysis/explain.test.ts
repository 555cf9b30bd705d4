import { expect, test } from 'vitest';
import { analyse, csvOf, modelOf } from '@/test/analyses';
import { explainModel } from './explain';

const csv = csvOf(600, (random, row) => ({
  noise: random.normal(),
  signal: random.normal() + (row % 3 ? 0 : 2),
  colour: ['red', 'green', 'blue'][random.below(3)],
  class: row % 3 ? 'no' : 'yes',
}));

async function explainTable(table, algorithm, options = {}) {
  const analysis = await analyse(table, options);
  return explainModel(analysis, await modelOf(analysis, algorithm));
}

const explain = (algorithm, options) => explainTable(csv, algorithm, options);

test('a blend has importance too, and a rise in log loss counts as a drop', async () => {
  const { importance, model } = await explain('blend', {
    algorithms: ['blend', 'knn', 'c45'],
    metric: 'log-loss',
  });
  expect([importance[0].column, model]).toEqual(['signal', null]);
  expect(importance[0].drop).toBeGreaterThan(0.2);
});

test("importance is of the user's own columns, on held-out rows", async () => {
  // A full tree fits its training rows through the noise too, so importance on those rows would not be near zero.
  const { importance } = await explain('decision-tree');
  expect(importance.map(({ column }) => column).toSorted()).toEqual(['colour', 'noise', 'signal']);
  expect(importance[0].column).toBe('signal');
  expect(importance[0].drop).toBeGreaterThan(0.15);
  for (const { drop } of importance.slice(1)) expect(Math.abs(drop)).toBeLessThan(0.04);
});

test('the readable model is the one trained on all rows', async () => {
  const { model, trainingRows } = await explain('c45');
  expect([model.kind, model.root.rows, trainingRows]).toEqual(['tree', 600, 600]);
});

// Of those with security 10% leave, and of the others 50%. The hidden target encoding has a positive coefficient.
const churn = csvOf(1000, (random, row) => ({
  security: row % 2 ? 'Yes' : 'No',
  noise: random.normal(),
  class: (row >> 1) % 10 < (row % 2 ? 1 : 5) ? 'leaves' : 'stays',
}));

function chancesOf({ effects }, column, label) {
  const { points } = effects.columns.find((effect) => effect.column === column);
  return new Map(points.map((point) => [point.label, point.chances[effects.classes.indexOf(label)]]));
}

test("each level has its own coefficient, which adds up to that level's log odds", async () => {
  const { model } = await explainTable(churn, 'logistic-regression');
  const [{ label, intercept, weights }] = model.classes;
  const [yes, no] = ['Yes', 'No'].map((level) => weights[model.columns.indexOf(`security = ${level}`)]);
  const noise = weights[model.columns.indexOf('noise')] / 2;
  expect([label, model.columns.length]).toEqual(['stays', 3]);
  // The odds of staying are 9 and 1. The penalty shrinks them a little.
  expect(yes).toBeCloseTo(-no);
  expect(Math.abs(intercept + noise + yes - Math.log(9))).toBeLessThan(0.12);
  expect(Math.abs(intercept + noise + no)).toBeLessThan(0.12);
});

test.each(['logistic-regression', 'blend'])("%s gives each level its rows' chance", async (algorithm) => {
  const options = { algorithms: ['blend', 'c45', 'naive-bayes'], metric: 'log-loss' };
  const chances = chancesOf(await explainTable(churn, algorithm, options), 'security', 'leaves');
  expect(chances.get('Yes')).toBeCloseTo(0.1, 1);
  expect(chances.get('No')).toBeCloseTo(0.5, 1);
});

test('the chance follows a number up and down, and a blank has its own', async () => {
  const table = csvOf(900, (random, row) => {
    const dose = random.below(100);
    const blank = row % 10 === 0;
    return { dose: blank ? '' : dose, class: !blank && dose > 30 && dose < 70 ? 'cured' : 'ill' };
  });
  const chances = chancesOf(await explainTable(table, 'gradient-boosting'), 'dose', 'cured');
  expect(chances.size).toBe(13);
  for (const [dose, chance] of chances)
    expect(chance, dose).toBeCloseTo(Number(Number(dose) > 30 && Number(dose) < 70), 0);
});

test('ordered levels keep their order, whatever their sizes', async () => {
  const table = csvOf(300, (_, row) => {
    const risk = ['high', 'medium', 'medium', 'low', 'high', 'medium'][row % 6];
    return { risk, class: (risk === 'high') === row % 7 > 0 ? 'bad' : 'good' };
  });
  const chances = chancesOf(await explainTable(table, 'naive-bayes'), 'risk', 'bad');
  expect([...chances.keys()]).toEqual(['low', 'medium', 'high']);
});

test('a date is walked along the part of it that matters', async () => {
  const table = csvOf(720, (_, row) => ({
    at: new Date(Date.UTC(2024, 0, 1, row)).toJSON().slice(0, 16).replace('T', ' '),
    other: row % 5,
    class: row % 24 >= 8 && row % 24 < 18 ? 'busy' : 'quiet',
  }));
  const explanation = await explainTable(table, 'decision-tree');
  const chances = chancesOf(explanation, 'at', 'busy');
  expect([explanation.effects.columns[0].part, chances.size]).toEqual(['hour', 24]);
  expect([chances.get('7'), chances.get('8')].map(Math.round)).toEqual([0, 1]);
});
