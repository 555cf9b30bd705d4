import { expect, test } from 'vitest';
import { allRows } from '@/lib/table/rows';
import { randomProblem } from '@/test/tables';
import { dealParts } from './parts';

const problem = randomProblem({ rows: 200 });
const rows = allRows(200).filter((row) => row % 4 > 0);

test('every part gets a fifth of each class', () => {
  const parts = dealParts(problem, rows, 1);
  for (const label of [0, 1]) {
    const own = parts.filter((_, i) => problem.labels[rows[i]] === label);
    for (let part = 0; part < 5; part++)
      expect(Math.abs(own.filter((each) => each === part).length - own.length / 5)).toBeLessThan(1);
  }
});

test("a group's rows share a part", () => {
  const groups = allRows(200).map((row) => row % 23);
  const parts = dealParts({ ...problem, groups }, rows, 1);
  expect(new Set(Array.from(rows, (row, i) => `${groups[row]} ${parts[i]}`)).size).toBe(23);
  expect(new Set(parts).size).toBe(5);
});

test('parts are periods, the latest first, and equal times stay together', () => {
  const times = Float64Array.from(allRows(200), (row) => Math.floor(((row * 7) % 200) / 9));
  const parts = dealParts({ ...problem, times }, rows, 1);
  const earliest = (part) => Math.min(...rows.filter((_, i) => parts[i] === part).map((row) => times[row]));
  rows.forEach((row, i) => parts[i] > 0 && expect(times[row]).toBeLessThan(earliest(parts[i] - 1)));
  expect(new Set(parts).size).toBe(5);
});
