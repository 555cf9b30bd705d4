import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { estimateSeconds } from '@/lib/analysis/pipeline';
import { sum } from '@/lib/core/statistics';
import { LEARNERS } from '@/lib/learners/registry';
import { THREADS_FROM_SECONDS } from '@/lib/library/workers';
import { analyse, csvOf } from '@/test/analyses';
import { commandWith } from '@/test/command';

/** Two rows in three are repaid. Their income is three standard deviations higher, so about 94% can be right. */
const loan = (random, row) => ({
  id: row + 1,
  income: (random.normal() + (row % 3 ? 13 : 10)).toFixed(3),
  age: row % 10 ? 20 + random.below(50) : '',
  town: ['Zürich', 'Bern', 'Chur'][random.below(3)],
  status: row % 3 ? 'Y' : 'N',
});
const noisy = (random) => {
  const cells = Array.from({ length: 8 }, () => random.normal());
  return { ...cells.map((cell) => cell.toFixed(3)), class: cells[0] + random.normal() > 0 ? 'a' : 'b' };
};
const LARGE = csvOf(11_000, noisy).replace(/^.*/, 'a,b,c,d,e,f,g,h,class');

const whichfit = commandWith({
  'loans.csv': csvOf(150, loan),
  'more.csv': csvOf(90, loan, 2),
  'ragged.csv': 'income,age,status\n1,2,Y\n3,4,N\n5,6,7,8,Y\n9,1,N\n',
  'large.csv': LARGE,
  'long.csv': `age,income,class\n${Array.from({ length: 130_000 }, (_, row) => `${row % 11},${row % 20_011},c${row % 11}\n`).join('')}`,
  'new.csv': 'town,ref,age,income\nGenève,=1+1,30,15\nBern,b,,8\n',
  'short.csv': 'town,age\nBern,30\n',
});
const LOANS = 'loans.csv --target status';

describe('describe', () => {
  test('reports the dataset, its notices and its meta-features', () => {
    const { status, stderr, reports } = whichfit(`describe ${LOANS} --json`);
    expect([status, stderr, reports.length]).toEqual([0, '', 1]);
    const [{ dataset, notices, metaFeatures }] = reports;
    expect(dataset).toMatchObject({ name: 'loans.csv', rows: 150, target: 'status' });
    expect(dataset.classes).toContainEqual({ label: 'Y', rows: 100 });
    expect(dataset.columns).toMatchObject([
      { name: 'id', role: 'ignored' },
      { name: 'income', type: 'numeric', role: 'predictor', missing: 0 },
      { name: 'age', missing: 15 },
      { name: 'town', type: 'nominal' },
      { name: 'status', role: 'target' },
    ]);
    expect(notices).toContainEqual(expect.objectContaining({ code: 'identifier-column' }));
    expect(metaFeatures).toMatchObject({ cancor1: expect.closeTo(0.8, 1), cancor2: null });
  });

  test.each([
    ['--keep id --ignore age,town', ['predictor', 'predictor', 'ignored', 'ignored']],
    ['--as-is --fold-column town', ['predictor', 'predictor', 'predictor', 'fold']],
    ['--group age --time id', ['time', 'predictor', 'group', 'predictor']],
  ])('%s sets the roles', (flags, roles) => {
    const [{ dataset }] = whichfit(`describe ${LOANS} --json ${flags}`).reports;
    expect(dataset.columns.map(({ role }) => role)).toEqual([...roles, 'target']);
  });

  test('prints tables for people', () => {
    const { stdout } = whichfit(`describe ${LOANS} --types age=nominal --keep age`);
    expect(stdout).toMatch(/^loans\.csv: 150 rows, 3 predictors, target status/);
    expect(stdout).toMatch(/^age +nominal +predictor +15$/m);
  });
});

test.each([
  ['describe loans.csv', /^loans\.csv: .*"status"/],
  ['describe absent.csv', /^absent\.csv: .*(no such|not exist|no file)/i],
  [`describe ${LOANS} --seed 1.5`, /--seed/],
  [`benchmark ${LOANS} --algorithms svm,magic`, /no algorithm "magic"/],
  [`predict ${LOANS} short.csv --algorithm c45`, /short\.csv: .*"income"/],
  [`predict ${LOANS} new.csv --algorithm c45 --threshold 50`, /threshold/],
  [`predict ${LOANS} absent.csv`, /^whichfit: absent\.csv: /],
])('%s names the cause and exits with 1', (line, cause) => {
  expect(whichfit(line)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(cause) });
});

test.each(['trials', 'pnn', 'average-rank'])('recommend ranks the candidates by %s', (recommender) => {
  const flag = recommender === 'trials' ? '' : ` --recommender ${recommender}`;
  const { status, reports } = whichfit(`recommend ${LOANS} --json --algorithms oner,svm,c45${flag}`);
  const [{ metaFeatures, recommendation }] = reports;
  expect([status, metaFeatures.cancor2]).toEqual([0, null]);
  expect(recommendation).toMatchObject({ recommender, seconds: expect.any(Number) });
  expect(recommendation.ranking.map(({ algorithm }) => algorithm).sort()).toEqual(['c45', 'oner', 'svm']);
});

describe('benchmark', () => {
  test('runs every algorithm, and its predictions are out of fold and in row order', () => {
    const [{ results }] = whichfit(`benchmark ${LOANS} --json --predictions`).reports;
    expect(results.map(({ algorithm }) => algorithm)).toEqual([...LEARNERS.map(({ id }) => id), 'blend']);
    for (const { predicted, ...result } of results) {
      const right = predicted.map((label, row) => Number(label === (row % 3 ? 'Y' : 'N')));
      const recallOfN = sum(right.filter((_, row) => row % 3 === 0)) / 50;
      const recallOfY = sum(right.filter((_, row) => row % 3 > 0)) / 100;
      expect(result).toMatchObject({
        status: 'done',
        tuned: false,
        accuracy: sum(right) / 150,
        balancedAccuracy: expect.closeTo((recallOfN + recallOfY) / 2, 10),
      });
      expect(result.seconds).toBeGreaterThan(0);
      expect(result.accuracy).toBeGreaterThan(0.75);
      expect(result.accuracy).toBeLessThan(0.99);
    }
  });

  test('goes on after a bad file, and exits with 1', () => {
    const { status, stderr, reports } = whichfit(
      `benchmark ${LOANS} ragged.csv more.csv --json --algorithms oner`,
    );
    expect(reports.map(({ dataset }) => dataset.name)).toEqual(['loans.csv', 'more.csv']);
    expect(stderr).toMatch(/^ragged\.csv: Line 4 has 5 cells/);
    expect(status).toBe(1);
  });

  test('--tune adds a row for each algorithm with a grid', () => {
    const { stdout } = whichfit(`benchmark ${LOANS} --algorithms oner,knn --tune --metric auc`);
    expect(stdout).toContain('Ranked by AUC in 5 shuffled folds.');
    expect(stdout.match(/^ +\d +\S.*/gm)).toHaveLength(3);
    expect(stdout).toMatch(/k-nearest neighbours \(tuned\).* k=\d+ weights=/);
    expect(stdout).toMatch(/^Use .*: expect an AUC of 0\.9/m);
  });

  test('one thread and two give the same numbers', async () => {
    const algorithms = ['random-forest', 'svm', 'regularised-boosting'];
    const analysis = await analyse(LARGE);
    const estimates = algorithms.map((algorithm) => estimateSeconds(analysis, { algorithm, tuned: false }));
    expect(sum(estimates)).toBeGreaterThan(THREADS_FROM_SECONDS);
    const [one, two] = [1, 2].map((threads) =>
      whichfit(
        `benchmark large.csv --json --predictions --algorithms ${algorithms} --threads ${threads}`,
      ).reports[0].results.map((result) => ({ ...result, seconds: 0 })),
    );
    expect(one.map(({ status }) => status)).toEqual(algorithms.map(() => 'done'));
    expect(two).toEqual(one);
  });

  test('a thread gives the numbers of the main thread, and the seed changes them', () => {
    const [plain, threaded, reseeded] = ['', ' --time-limit 600', ' --seed 2'].map(
      (flag) => whichfit(`benchmark ${LOANS} --json --algorithms random-forest${flag}`).reports[0].results[0],
    );
    expect(threaded).toEqual({ ...plain, seconds: threaded.seconds });
    expect(reseeded.auc).not.toBe(plain.auc);
  });

  test('an algorithm that passes --time-limit has no score', () => {
    const [{ results, verdict }] = whichfit(
      'benchmark large.csv --json --algorithms svm --time-limit 0.001',
    ).reports;
    expect(results).toEqual([
      { algorithm: 'svm', tuned: false, status: 'timed-out', error: expect.stringContaining('time limit') },
    ]);
    expect(verdict).toBeNull();
  });
});

describe('predict', () => {
  const rowsOf = ({ stdout }) => Papa.parse(stdout, { header: true, skipEmptyLines: true }).data;

  test('prints the new rows with the best algorithm’s answers, and nothing else', () => {
    const run = whichfit(`predict ${LOANS} new.csv`);
    expect(run.stdout).toMatch(/^town,ref,age,income,predicted_status,probability_/);
    expect(rowsOf(run)).toMatchObject([
      { town: 'Genève', ref: "'=1+1", predicted_status: 'Y' },
      { town: 'Bern', age: '', predicted_status: 'N' },
    ]);
    expect(run.stderr).toMatch(
      /^Use .+: expect.*\nPredicting "status" with .*\nA row is labelled "N" when .* 0\.5 or more/m,
    );
  });

  test('says when it trained on a sample', () => {
    const [sampled, whole] = ['', ' --all-rows'].map(
      (flag) => whichfit(`predict long.csv new.csv --as-is --algorithm part${flag}`).stderr,
    );
    expect(sampled).toMatch(/trained on a sample of [\d,]+ of the 130,000 rows/);
    expect(whole).not.toContain('sample');
  });

  test('honours --algorithm, --tune and --threshold', () => {
    const run = whichfit(`predict ${LOANS} new.csv --algorithm knn --tune --threshold 0`);
    expect(run.stderr).toMatch(/with k-nearest neighbours \(tuned\) \(k \d+, weights/);
    expect(rowsOf(run)).toMatchObject([{ predicted_status: 'N' }, { predicted_status: 'N' }]);
  });
});
