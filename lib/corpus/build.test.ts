import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { benchmark, csvOf } from '@/test/analyses';
import { buildCorpus, readRecords } from './build';
import { checkCorpus } from './check';
import { sha256 } from './files';
import { prepareEntry } from './prepare';
import { runCorpusTask } from './task';

const table = (rows, classes) =>
  csvOf(rows, (random, row) => ({
    x: random.normal() + (row % classes),
    y: random.normal(),
    kind: 'abc'[row % classes],
  }));
const FILES = { two: table(40, 2), three: table(45, 3) };

let folder, server, requests, served, entries, options;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'whichfit-corpus-'));
  [requests, served] = [[], { ...FILES }];
  server = createServer(({ url }, response) => {
    requests.push(url);
    response.writeHead(served[url.slice(1)] ? 200 : 404).end(served[url.slice(1)]);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  entries = Object.entries(FILES).map(([id, csv]) => ({
    ...{
      id,
      title: id,
      family: id,
      file: `${id}.csv.gz`,
      url: `http://127.0.0.1:${server.address().port}/${id}`,
      sha256: sha256(csv),
    },
    ...{ origin: null, licence: null, target: 'kind', ignore: [], missing: [], tags: [] },
  }));
  options = {
    manifest: join(folder, 'manifest.json'),
    out: join(folder, 'results.jsonl'),
    cache: join(folder, 'cache'),
    tune: false,
    lanes: 2,
    runTask: runCorpusTask,
  };
  await writeFile(options.manifest, JSON.stringify(entries));
});

afterEach(async () => {
  server.close();
  await rm(folder, { recursive: true });
});

const rewrite = async (change) => {
  const records = await readRecords(options.out);
  change(records.get('three'));
  await writeFile(options.out, [...records.values()].map((record) => `${JSON.stringify(record)}\n`).join(''));
};

test('downloads each file once, and gives what an upload gives', async () => {
  expect(await buildCorpus(options)).toEqual({ built: 2, failures: [] });
  const first = await readFile(options.out, 'utf8');
  await buildCorpus(options);
  expect(await readFile(options.out, 'utf8')).toBe(first);
  expect(requests.toSorted()).toEqual(['/three', '/two']);

  const { results } = (await readRecords(options.out)).get('three');
  for (const [metric, key] of [
    ['accuracy', 'accuracy'],
    ['balanced-accuracy', 'balancedAccuracy'],
    ['auc', 'auc'],
  ]) {
    for (const { algorithm, score } of (await benchmark(FILES.three, { target: 'kind', metric })).results) {
      if (algorithm !== 'blend') expect(results[algorithm][key]).toBeCloseTo(score, 4);
    }
  }
});

test('a wrong checksum or a missing file fails that dataset alone, and the next build resumes', async () => {
  served.two += '0,0,a\n';
  expect(await buildCorpus(options)).toEqual({
    built: 1,
    failures: [{ id: 'two', message: expect.stringContaining('checksum') }],
  });
  delete served.two;
  expect((await buildCorpus(options)).failures[0].message).toContain('404');
  served.two = FILES.two;
  await buildCorpus(options);
  expect([...(await readRecords(options.out)).keys()]).toEqual(['two', 'three']);
});

test('redoes only the algorithm whose revision changed', async () => {
  await buildCorpus(options);
  await rm(options.cache, { recursive: true });
  await rewrite((record) => record.stamps.learners.oner--);
  await buildCorpus(options);
  expect(await readdir(join(options.cache, 'answers'), { recursive: true })).toEqual([
    'three',
    join('three', 'oner.results'),
  ]);
});

test('reads a local folder, tunes two-class datasets, and the check finds a stale figure', async () => {
  for (const [id, csv] of Object.entries(FILES)) await writeFile(join(folder, `${id}.csv.gz`), gzipSync(csv));
  const local = { ...options, from: folder, tune: true };
  await buildCorpus(local);
  expect(
    [...(await readRecords(options.out)).values()].map(({ tuned }) => Object.keys(tuned).length),
  ).toEqual([6, 0]);
  expect(await checkCorpus({ ...local, only: ['three'] })).toEqual([]);
  await rewrite((record) => (record.results.svm.accuracy += 0.01));
  expect(await checkCorpus({ ...local, only: ['three'] })).toEqual([
    expect.stringContaining('three.results.svm.accuracy'),
  ]);
  expect(requests).toEqual([]);
});

test('a large dataset is measured whole and run on a stratified sample', async () => {
  const { whole, sample } = await prepareEntry(entries[0], Buffer.from(table(12_000, 2)));
  expect([whole.task.problem.rows, sample.task.problem.rows]).toEqual([12_000, 10_000]);
  expect(sample.task.problem.labels.filter((label) => label === 0)).toHaveLength(5000);
});
