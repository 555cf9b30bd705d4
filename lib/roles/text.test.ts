import { expect, test } from 'vitest';
import { explainModel } from '@/lib/analysis/explain';
import { describeAnalysis } from '@/lib/analysis/pipeline';
import { profileColumns } from '@/lib/analysis/profile';
import { analyse, benchmark, csvOf, modelOf } from '@/test/analyses';
import { reviews } from '@/test/texts';

const ROWS = 300;
const { texts, labels } = reviews({ rows: ROWS, signal: 0.8 });
const filler = reviews({ rows: ROWS, signal: 0 }).texts;
const csvWith = (cells) => csvOf(ROWS, (random, row) => ({ ...cells(row, random), class: labels[row] }));

async function summaryOf(cell, options) {
  const { task } = await analyse(
    csvWith((row, random) => ({ note: cell(row, random), x: random.normal() })),
    options,
  );
  return task.dataset.columns[0];
}

test('a file of just reviews and labels is measured, drawn and explained', async () => {
  const analysis = await analyse(
    csvWith((row) => ({ review: row === 1 ? texts[0].toUpperCase() : texts[row] })),
  );
  expect(analysis.task.notices.map(({ code }) => code)).toEqual(['evident-target']);
  // As labels, the texts would hold the class's whole bit.
  expect(describeAnalysis(analysis).metaFeatures.mutualInformation).toBeLessThan(0.2);
  for (const { label } of profileColumns(analysis.task.problem)[0].bins)
    expect(label).toContain('characters');
  const { importance, words } = explainModel(analysis, await modelOf(analysis, 'logistic-regression'));
  expect(importance).toMatchObject([{ column: 'review' }]);
  expect(importance[0].drop).toBeGreaterThan(0.25);
  const cross = words[0].classes.find(({ label }) => label === 'cross').words;
  expect(
    cross
      .slice(0, 3)
      .map(({ word }) => word)
      .sort(),
  ).toEqual(['broken', 'dreadful', 'useless']);
});

test('a word that stands for the class is a leak, and one that nearly does is suspicious', async () => {
  const refunds = (slips) => (row) =>
    `${filler[row]} ${labels[row] === 'cross' && row >= slips ? 'refunded' : ''}`;
  expect(await summaryOf(refunds(0))).toMatchObject({
    role: 'ignored',
    reason: expect.stringContaining('"refunded"'),
  });
  expect(await summaryOf(refunds(30))).toMatchObject({ role: 'predictor', suspicious: true });
});

test('names are read only where their words tell the class', async () => {
  const surname = (random) =>
    Array.from({ length: 7 }, () => 'abcdefghiklmnoprstu'[random.below(19)]).join('');
  const names = (titleOf) => (row, random) => `${titleOf(row, random)} ${surname(random)}`;
  expect(await summaryOf(names((row) => (row % 2 ? 'Mr' : 'Miss')))).toMatchObject({
    type: 'text',
    role: 'ignored',
  });
  const telling = names((row, random) =>
    (labels[row] === 'glad') === random.fraction() < 0.8 ? 'Miss' : 'Mr',
  );
  expect(await summaryOf(telling)).toMatchObject({ type: 'text', role: 'predictor' });
  expect(await summaryOf(telling, { asIs: true })).toMatchObject({ type: 'nominal' });
});

test('copies of a text with a random label score at chance', async () => {
  const csv = csvOf(600, (random, row) => ({
    review: filler[row % 150],
    x: random.normal(),
    class: labels[row % 150],
  }));
  const { results, dataset } = await benchmark(csv, { algorithms: ['logistic-regression'] });
  expect(dataset.columns[0].role).toBe('predictor');
  expect(results[0].accuracy).toBeLessThan(0.63);
});

test('on forward folds the time column still gives its hour, unless the table is taken as it is', async () => {
  const csv = csvOf(600, (random, row) => ({
    at: new Date(Date.UTC(2024, 0, 1, row)).toISOString(),
    x: random.normal(),
    class: row % 24 < 12 ? 'quiet' : 'busy',
  }));
  const options = { time: 'at', algorithms: ['c45'] };
  const analysis = await analyse(csv, options);
  const { importance, model } = explainModel(analysis, await modelOf(analysis, 'c45'));
  expect([importance[0].column, model.root.branches[0].condition]).toEqual(['at', 'at: hour ≤ 11']);
  expect((await benchmark(csv, { ...options, asIs: true })).results[0].accuracy).toBeLessThan(0.6);
});
