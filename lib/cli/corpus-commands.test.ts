import { expect, test } from 'vitest';
import { generatedCsv } from '@/test/client';
import { commandWith } from '@/test/command';

const months = Array.from({ length: 9 }, (_, month) => `m${month}.csv`);
const run = commandWith(Object.fromEntries(months.map((name, seed) => [name, generatedCsv(40, 3, seed)])));
const recommend = (file, folder) => run(`recommend ${file} --corpus ${folder} --recommender pnn --json`);

test('an added table counts at once, but never for itself, and can be removed', () => {
  expect(run('corpus add m0.csv m1.csv missing.csv --folder mine --algorithms oner,c45')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Added m1.csv'),
    stderr: expect.stringContaining('missing.csv'),
  });
  const [other, itself] = recommend('m2.csv m0.csv', 'mine').reports.map(
    ({ recommendation }) => recommendation,
  );
  expect(other.neighbours.map(({ id }) => id)).toEqual(expect.arrayContaining(['m0.csv', 'm1.csv']));
  expect(itself).toMatchObject({ corpusMatch: { id: 'm0.csv' }, corpus: { own: 1 } });
  expect(run('corpus remove iris --folder mine').stderr).toContain('The added ones are: "m0.csv", "m1.csv"');
  expect(run('corpus remove m0.csv --folder mine').status).toBe(0);
  expect(recommend('m2.csv', 'mine').reports[0].recommendation.corpus.own).toBe(1);
  expect(recommend('m2.csv', 'nowhere').stderr).toContain('nowhere is not a corpus');
});

test('a corpus without the classics is studied, once it has enough datasets', () => {
  const add = (files) =>
    run(`corpus add ${files.join(' ')} --folder alone --empty --algorithms oner,c45,part`);
  add(months.slice(0, 3));
  expect(run('corpus evidence --folder alone')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('at least 8'),
  });
  expect(recommend('m8.csv', 'alone').stderr).toContain('has 3 datasets');
  add(months.slice(3));
  expect(run('corpus evidence --folder alone')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 algorithms, 9 datasets'),
  });
  expect(recommend('m8.csv', 'alone').reports[0].recommendation.corpus).toMatchObject({ datasets: 8 });
});
