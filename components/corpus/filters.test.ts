import { expect, it } from 'vitest';
import { DEFAULT_VIEW, filterEntries } from './filters';

const MEASURES = ['instances', 'classes', 'missingPct', 'skew'];
const entry = (id, title, origin, values, winners, tags = []) => ({
  id,
  title,
  family: id,
  target: 'y',
  origin,
  values,
  winners,
  tags,
});
const ENTRIES = [
  entry('a', 'Café sales', 'R package MASS', [299, 2, 0, null], ['svm', 'knn']),
  entry('b', 'Heart disease', 'UCI', [300, 5, 0.1, 1.5], ['knn'], ['uci-classic']),
  entry('c', 'Heart failure', null, [10_000, 3, 12, 0], ['oner']),
];

it.each([
  [{}, 'abc'],
  [{ q: ' DISEASE  heart' }, 'b'],
  [{ q: 'cafe' }, 'a'],
  [{ q: 'mass' }, 'a'],
  [{ q: '.*' }, ''],
  [{ size: 'tiny' }, 'a'],
  [{ size: 'small' }, 'b'],
  [{ classes: 'few' }, 'c'],
  [{ missing: 'some' }, 'bc'],
  [{ source: 'R packages' }, 'a'],
  [{ source: 'uci-classic' }, 'b'],
  [{ winner: 'knn' }, 'ab'],
  [{ winner: 'knn', missing: 'none' }, 'a'],
  [{ where: 'skew::' }, 'abc'],
  [{ where: 'skew:0:' }, 'bc'],
  [{ where: 'skew::1.5,instances:301:' }, 'c'],
  [{ where: 'nothing:1:2,skew:x', size: 'huge' }, 'abc'],
])('filters by %o', (changes, ids) => {
  const found = filterEntries(ENTRIES, MEASURES, { ...DEFAULT_VIEW, ...changes });
  expect(found.map(({ id }) => id).join('')).toBe(ids);
});
