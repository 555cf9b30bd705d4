import { expect, test } from 'vitest';
import { loadShippedKnowledge } from '@/lib/corpus/shipped';
import { fingerprintOf } from '@/lib/recommend/fingerprint';
import { RECOMMENDERS } from '@/lib/recommend/types';
import { analyse, csvOf } from '@/test/analyses';
import { describeAnalysis } from './pipeline';
import { recommendFor } from './recommend';

const knowledge = loadShippedKnowledge();

async function recommend(csv, options = {}, known = knowledge) {
  const analysis = await analyse(csv, options);
  return recommendFor(analysis, describeAnalysis(analysis), known, options.recommender ?? 'trials');
}

const normals = (random, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, j) => [`x${j}`, random.normal()]));
const chequered = csvOf(500, (random) => {
  const row = normals(random, 2);
  return { ...row, class: row.x0 * row.x1 > 0 ? 'same' : 'other' };
});

test('trials find what meta-features cannot: a linear rule, and one that no line can follow', async () => {
  const linear = csvOf(500, (random) => {
    const row = normals(random, 12);
    return { ...row, class: Object.values(row).reduce((a, b) => a + b) > 0 ? 'up' : 'down' };
  });
  expect(['logistic-regression', 'svm', 'additive-model']).toContain((await recommend(linear)).shortlist[0]);
  const { ranking, shortlist } = await recommend(chequered);
  expect(shortlist).not.toContain('logistic-regression');
  expect(ranking[0].expected).toBeGreaterThan(0.93);
  expect(ranking.find(({ algorithm }) => algorithm === 'logistic-regression')).toMatchObject({
    chance: expect.closeTo(0, 1),
  });
});

test.each(RECOMMENDERS)('%s ranks just the candidates, down to a single one', async (recommender) => {
  for (const algorithms of [['oner'], ['c45', 'svm']]) {
    const { ranking } = await recommend(chequered, { recommender, algorithms, metric: 'auc' });
    expect(ranking.map(({ algorithm }) => algorithm).toSorted()).toEqual(algorithms);
    expect(JSON.stringify(ranking)).not.toContain('null');
  }
});

test('a corpus table is recognised when reordered and renamed, and its family is left out', async () => {
  const analysis = await analyse(chequered);
  const twin = {
    ...knowledge.datasets[0],
    id: 'twin',
    family: 'twins',
    rows: 500,
    metaFeatures: describeAnalysis(analysis).metaFeatures,
  };
  const datasets = [
    ...knowledge.datasets,
    { ...twin, fingerprint: fingerprintOf(analysis.task.problem) },
    { ...twin, id: 'sibling', fingerprint: [] },
  ];
  const [, ...lines] = chequered.trim().split(/\r?\n/);
  const disguised = ['label,b,a', ...lines.reverse().map((line) => line.split(',').reverse().join())];

  const found = await recommend(disguised.join('\n'), { recommender: 'pnn' }, { ...knowledge, datasets });
  const without = await recommend(disguised.join('\n'), { recommender: 'pnn' });
  expect([found.corpusMatch?.id, without.corpusMatch]).toEqual(['twin', null]);
  expect(found.neighbours).toEqual(without.neighbours);

  const other = await recommend(
    disguised.slice(0, -1).join('\n'),
    { recommender: 'pnn' },
    { ...knowledge, datasets },
  );
  expect(other.neighbours.slice(0, 2).map(({ id }) => id)).toEqual(['twin', 'sibling']);
});

test('a table unlike the corpus is said to be so', async () => {
  const wide = csvOf(60, (random, row) => ({ ...normals(random, 3000), class: row % 2 ? 'a' : 'b' }));
  expect((await recommend(wide, { recommender: 'pnn' })).unfamiliar).toMatch(/3,000 predictors/);
});

test('a handful of rows still gets a ranking', async () => {
  const { ranking } = await recommend('x,class\n1.5,a\n2.5,a\n0.5,b\n3.7,b\n');
  expect(ranking.every(({ expected, chance }) => expected >= 0 && chance >= 0)).toBe(true);
});
