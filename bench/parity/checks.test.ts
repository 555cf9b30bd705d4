import { expect, test } from 'vitest';
import { checkAlgorithms, checkCounts, checkMeasures, checkStatlog } from './checks';

const counts = { rows: 100, columns: 4, classes: 2 };
const comparison = (rest) => ({
  entry: { id: 'a', ...counts },
  counts,
  measures: [],
  algorithms: [],
  ...rest,
});
const differences = (id, ...all) =>
  all.map((points) => comparison({ algorithms: [{ id, points, agreement: 1 }] }));

test('differences of opposite sign do not cancel', () => {
  expect(checkAlgorithms(differences('c45', 0.2, -0.2), ['c45'], true).passed).toBe(true);
  expect(checkAlgorithms(differences('c45', 0.4, -0.4), ['c45'], true).passed).toBe(false);
});

test('being worse on average fails over the whole corpus only', () => {
  const worse = differences('random-forest', -0.5, -0.1);
  expect(checkAlgorithms(worse, ['random-forest'], true).passed).toBe(false);
  expect(checkAlgorithms(worse, ['random-forest'], false).passed).toBe(true);
});

test('a check with nothing to compare fails', () => {
  const nothing = [comparison({})];
  for (const check of [
    checkAlgorithms(nothing, ['svm'], true),
    checkMeasures(nothing),
    checkStatlog(nothing),
  ]) {
    expect(check.passed).toBe(false);
  }
});

test('a measure must be close, and undefined where the peer’s is', () => {
  const passes = (ours, peer) =>
    checkMeasures([comparison({ measures: [{ id: 'instances', ours, peer }] })]).passed;
  expect([passes(1000.0005, 1000), passes(null, null)]).toEqual([true, true]);
  expect([passes(1000.002, 1000), passes(0, null), passes(null, 0)]).toEqual([false, false, false]);
});

test('a lost row or an unread file fails', () => {
  expect(checkCounts([comparison({})]).passed).toBe(true);
  expect(checkCounts([comparison({ counts: { ...counts, rows: 99 } })]).passed).toBe(false);
  expect(checkCounts([comparison({ counts: undefined, error: 'Empty.' })]).text).toContain('a: Empty.');
});

test('Statlog’s values are held against the datasets that are there, read or not', () => {
  const measures = Object.entries({ sdRatio: 1.0377, cancor1: 0.5507, fract1: 1 }).map(([id, ours]) => ({
    id,
    ours,
  }));
  const diabetes = comparison({ entry: { id: 'diabetes' }, measures });
  expect(checkStatlog([diabetes]).passed).toBe(true);
  expect(checkStatlog([diabetes, comparison({ entry: { id: 'vehicle' }, error: 'Empty.' })]).passed).toBe(
    false,
  );
});
