import { expect, test } from 'vitest';
import { pack, unpack } from '@/lib/core/plain-data';
import { range } from '@/test/learner-tables';
import { frameOf, numeric } from '@/test/tables';
import { derive, derivedNames, fitDerivation } from './derivation';

const date = (name, cells, cycles = 'beside') => ({
  ...numeric(
    name,
    cells.map((cell) => cell && Date.parse(cell) / 86_400_000),
  ),
  type: 'date',
  cycles,
});

/** Learns from the first `rows`, and gives all rows' derived cells by name. */
function derivedFrom(columns, rows) {
  const { derivation } = fitDerivation(frameOf(columns, rows && range(0, rows)));
  const names = derivedNames(
    derivation,
    columns.map(({ name }) => name),
    [],
  );
  const cells = derive(unpack(pack(derivation)), frameOf(columns)).columns.map(({ values, codes, levels }) =>
    values ? [...values] : Array.from(codes, (code) => levels[code] ?? null),
  );
  return Object.fromEntries(names.map((name, j) => [name, cells[j]]));
}

test('a date gives its hour, weekday and month, and two give the days between them', () => {
  const start = date('start', ['1969-07-20T20:17Z', '2024-02-29T07:00Z', null]);
  const end = date('end', ['1969-07-24T08:17Z', '2024-03-01T07:00Z', '2024-03-01T07:00Z']);
  expect(derivedFrom([start, end])).toMatchObject({
    start: [...start.values],
    'start: hour': [20, 7, NaN],
    'start: weekday': ['Sunday', 'Thursday', null],
    'start: month': ['July', 'February', null],
    'days from start to end': [3.5, 1, NaN],
  });
});

test('only what varies in the training rows is derived', () => {
  const paid = date('paid', ['2024-01-01', '2024-01-03', null, '2024-06-01T09:00Z']);
  const due = date('due', ['2024-01-08', '2024-01-10', '2024-01-10', '2024-01-10']);
  expect(Object.keys(derivedFrom([paid, due], 3))).toEqual(['paid', 'due', 'paid: weekday', 'due: weekday']);
});

test('the time column gives the cycles that have come round, and never its own value', () => {
  const namesFor = (last) => Object.keys(derivedFrom([date('at', ['2024-01-01T01:00Z', last], 'alone')]));
  expect(namesFor('2024-03-05T02:00Z')).toEqual(['at: hour', 'at: weekday']);
  expect(namesFor('2025-03-05T02:00Z')).toEqual(['at: hour', 'at: weekday', 'at: month']);
});
