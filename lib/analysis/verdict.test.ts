import { expect, test } from 'vitest';
import { benchmark, csvOf } from '@/test/analyses';
import { reportCsv } from './report-csv';
import { concludeFrom } from './verdict';

const diagonal = (random) => {
  const [x, y] = [random.normal(), random.normal()];
  return { x, y, class: x + y + 0.5 * random.normal() > 0 ? 'up' : 'down' };
};

test('equals are marked as tied with the best, and a clear loser is not', async () => {
  const report = await benchmark(csvOf(800, diagonal), {
    algorithms: ['oner', 'svm', 'logistic-regression'],
  });
  expect(report.verdict.standings.map(({ tiedWithBest }) => tiedWithBest)).toEqual([true, true, false]);
  expect(report.verdict.standings[2]).toMatchObject({ algorithm: 'oner', rank: 3, beatsBaseline: true });
  expect(report.verdict.sentence).toMatch(
    /^Use .*accuracy \(\d+\.\d% to \d+\.\d%\) on new rows.*1 other is too close/,
  );
  expect(concludeFrom(report, [{ algorithm: 'svm', tuned: false, status: 'timed-out' }])).toBeNull();
});

test('the best of many on pure noise is seldom called better than guessing', async () => {
  const noise = (random) => ({ x: random.normal(), y: random.normal(), class: random.below(2) ? 'a' : 'b' });
  const algorithms = ['ibk', 'oner', 'naive-bayes', 'knn', 'decision-tree', 'svm'];
  const reports = await Promise.all(
    Array.from({ length: 20 }, (_, seed) => benchmark(csvOf(150, noise, seed), { algorithms })),
  );
  expect(reports.filter(({ verdict }) => verdict.beatsBaseline).length).toBeLessThanOrEqual(2);
});

test('the verdict heeds any result that beats guessing, and says whom the figure is for', async () => {
  const visits = (random, row) => ({ patient_id: `P${row % 40}`, ...diagonal(random) });
  const report = await benchmark(csvOf(400, visits), { algorithms: ['svm', 'knn'] });
  const { baseline } = report.evaluation;
  const ahead = (result, lead, noise) => ({
    ...result,
    score: baseline.accuracy + lead,
    blocks: baseline.blocks.map((error, block) => error + (block % 2 ? noise : -noise)),
  });
  // Over 40 blocks, t is about 1.6 for the first and 7 for the second.
  const [erratic, steady] = [ahead(report.results[0], 0.1, 0.01), ahead(report.results[1], 0.09, 0.002)];
  expect(concludeFrom(report, [erratic]).sentence).toMatch(/^Nothing clearly.* for a new "patient_id"\./);
  expect(concludeFrom(report, [erratic, steady])).toMatchObject({
    beatsBaseline: true,
    sentence: expect.stringMatching(/^Use .* for a new "patient_id"/),
  });
});

test('a column that gives the outcome away by being blank is named', async () => {
  const leaky = csvOf(600, (random, row) => {
    const closed = row % 3 === 0;
    return {
      size: random.normal(),
      closing_fee: closed !== (row % 17 === 0) ? 100 * random.fraction() : '',
      class: closed ? 'closed' : 'open',
    };
  });
  const { verdict } = await benchmark(leaky, { algorithms: ['c45', 'gradient-boosting'] });
  expect(verdict.suspiciousColumns).toEqual(['closing_fee']);
  expect(verdict.sentence).toContain('"closing_fee" predicts "class" suspiciously well');
});

test('the CSV report has a row for each result, and keeps a formula as text', async () => {
  const csv = csvOf(100, diagonal).replace('class', '=1+1');
  const report = await benchmark(csv, { target: '=1+1', algorithms: ['oner'] });
  expect(reportCsv(report)).toMatch(/^\ufeffdataset,/);
  const lines = reportCsv({
    ...report,
    results: [...report.results, { algorithm: 'svm', tuned: true, status: 'timed-out' }],
  })
    .trim()
    .split(/\r?\n/);
  expect(lines).toHaveLength(3);
  expect(lines[1]).toMatch(/^table\.csv,"?'=1\+1"?,accuracy,oner,false,done,,1,true,0\.\d+/);
  expect(lines[2]).toMatch(/,svm,true,timed-out,,,,,/);
});

test('a single classifier replaces the blend only with a lead that luck would not give', async () => {
  const report = await benchmark(csvOf(200, diagonal), { algorithms: ['logistic-regression', 'blend'] });
  const [single, blend] = report.results;
  const bestWith = (nats, algorithms) => {
    const members = algorithms.map((algorithm) => ({ algorithm, weight: 1 / algorithms.length }));
    const behind = { ...single, algorithm: blend.algorithm, members, logLoss: single.logLoss + nats / 200 };
    return concludeFrom(report, [single, behind]).best.algorithm;
  };
  expect(bestWith(5, ['logistic-regression', 'svm'])).toBe('blend');
  expect(bestWith(15, ['logistic-regression', 'svm'])).toBe('logistic-regression');
  expect(bestWith(-1, ['logistic-regression'])).toBe('logistic-regression');
});
