import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '@/lib/core/package-root';
import { csvOf } from '@/test/analyses';
import { commandWith } from '@/test/command';

const loan = (random, row) => ({
  income: (random.normal() + (row % 3 ? 12 : 10)).toFixed(3),
  job: ['fixed', 'temporary', 'none'][random.below(row % 3 ? 2 : 3)],
  status: row % 3 ? 'good' : 'bad',
});
const whichfit = commandWith({
  'loans.csv': csvOf(240, loan),
  'later.csv': csvOf(90, loan, 2),
  'renamed.csv': csvOf(90, loan, 2).replaceAll('fixed', 'permanent'),
  'new.csv': 'job,income\nfixed,13\n',
});
const at = (name) => join(whichfit.folder, name);
const TRAINING = 'loans.csv --target status --algorithm blend --algorithms c45,knn,svm --recall 0.9';
const direct = whichfit(`predict ${TRAINING} later.csv`);
const trained = whichfit(`train ${TRAINING} --out loans.model`);
const refusedToOverwrite = whichfit(`train ${TRAINING} --out loans.csv`);
rmSync(at('loans.csv'));

test('a saved model gives the bytes of training and predicting at once, without the table', () => {
  expect(trained.stdout).toMatch(
    /^Saved loans.model.\n.*a blend of.*\n.*"bad" is 0\.\d+ or more.*\n.*holds training rows/,
  );
  const saved = whichfit('predict --model loans.model later.csv');
  expect([saved.status, saved.stdout.split('\n').length, saved.stdout]).toEqual([0, 92, direct.stdout]);
  expect(saved.stderr).not.toContain('Warning');
  expect(whichfit('predict --model loans.model renamed.csv').stderr).toMatch(
    /^Warning: .*"job".*"permanent"/m,
  );
  expect(refusedToOverwrite).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('it is the training file'),
  });
});

test('evaluate gives the scores of the printed predictions', () => {
  const rows = direct.stdout
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
  const right = rows.filter((row) => row[2] === row[3]).length;
  const loss = rows.reduce((total, row) => total - Math.log(row[row[2] === 'bad' ? 4 : 5]), 0);
  expect(whichfit('evaluate --model loans.model later.csv --json').reports).toMatchObject([
    {
      rows: 90,
      accuracy: right / 90,
      logLoss: expect.closeTo(loss / 90, 5),
      promised: { auc: expect.closeTo(0.95, 1) },
    },
  ]);
});

test.each([
  ['cut.model', (bytes) => bytes.subarray(0, -9), /damaged or cut short/],
  ['flipped.model', (bytes) => bytes.with(200, ~bytes[200]), /damaged/],
  [
    'newer.model',
    (bytes) => Buffer.from(bytes.toString('latin1').replace('format 1', 'format 99'), 'latin1'),
    /newer release/,
  ],
  ['table.model', () => 'a,b\n1,2\n', /not a WhichFit model/],
])('%s is refused', (name, spoil, cause) => {
  writeFileSync(at(name), spoil(readFileSync(at('loans.model'))));
  expect(whichfit(`predict --model ${name} new.csv`)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});

test.each([
  ['evaluate --model loans.model new.csv', /lack the column "status"/],
  ['predict --model loans.model new.csv --ignore job', /--ignore is for training/],
])('%s names the cause', (line, cause) => {
  expect(whichfit(line)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(cause) });
});

test('the library trains, saves and predicts in a fresh process, without the web app or the database', () => {
  const program = `
    import { createRequire } from 'node:module';
    import { benchmark, describe, loadModel, read, recommend, train } from 'whichfit';
    const [table, own, saved] = process.argv.slice(1);
    const options = { target: 'status', algorithms: ['oner', 'naive-bayes'] };
    const rows = await read(table);
    await (await train(rows, { ...options, threshold: 0.4, timeLimit: 60 })).save(own);
    console.log(JSON.stringify({
      rows: (await describe(rows, options)).dataset.rows,
      ranked: (await recommend(table, options)).recommendation.ranking.length,
      results: (await benchmark(rows, options)).results.length,
      threshold: (await loadModel(own)).rule.threshold,
      predictions: await (await loadModel(saved)).predict([{ income: 13, job: 'fixed' }, { income: 9, job: 'seasonal' }]),
      heavy: Object.keys(createRequire(import.meta.url).cache).filter((path) => /node_modules.(next|pg|@prisma)/.test(path)),
    }));`;
  const files = ['later.csv', 'own.model', 'loans.model'].map(at);
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', program, ...files], {
    cwd: packageRoot(),
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  const [, , , , good] = whichfit('predict --model loans.model new.csv')
    .stdout.trim()
    .split('\n')[1]
    .split(',');
  expect(JSON.parse(stdout)).toEqual({
    rows: 90,
    ranked: 2,
    results: 2,
    threshold: 0.4,
    predictions: [
      { label: 'good', probabilities: { bad: expect.closeTo(1 - good, 5), good: Number(good) } },
      expect.objectContaining({ label: 'bad', note: expect.stringContaining('"seasonal"') }),
    ],
    heavy: [],
  });
});
