import fc from 'fast-check';
import { expect, test } from 'vitest';
import { placePreparation, planBatches } from './schedule';

const KB = 1024;
const MB = 1024 * KB;
const estimate = (algorithm, seconds, tuned = false) => ({ algorithm, seconds, tuned });
const names = (batches) =>
  batches.map(({ candidates }) => candidates.map(({ algorithm }) => algorithm).join());

test('the shortlist goes first, then the quickest, then the tuned', () => {
  const estimates = [
    estimate('t', 3, true),
    estimate('a', 9),
    estimate('b', 5),
    estimate('c', 20),
    estimate('d', 30),
  ];
  expect(names(planBatches(100 * MB, estimates, ['d', 'c', 't']))).toEqual(['d', 'c', 'b', 'a', 't']);
});

test('quick algorithms on a small table share a job, and slow ones leave its lane', () => {
  const estimates = [estimate('a', 0.01), estimate('b', 0.02), estimate('c', 10), estimate('d', 500)];
  const batches = planBatches(50 * KB, estimates, []);
  expect(names(batches)).toEqual(['a,b', 'c', 'd']);
  expect(batches.map(({ lane }) => lane)).toEqual(['small', 'large', 'slow']);
});

test('a smaller table goes ahead of a larger one, and any preparation ahead of both', () => {
  const estimates = Array.from({ length: 18 }, (_, index) => estimate(`a${index}`, 5));
  const [smaller, larger] = [5 * MB, 200 * MB].map((bytes) => planBatches(bytes, estimates, []));
  expect(smaller.at(-1).priority).toBeGreaterThan(larger[0].priority);
  expect(placePreparation(500 * MB).priority).toBeGreaterThan(smaller[0].priority);
});

test('every candidate is in exactly one job, in falling priority', () => {
  const seconds = fc.oneof(fc.double({ min: 0, max: 0.2, noNaN: true }), fc.double({ min: 0, noNaN: true }));
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 500 * MB }),
      fc.array(seconds, { maxLength: 24 }),
      (bytes, times) => {
        const estimates = times.map((time, index) => estimate(`a${index}`, time, index % 3 === 0));
        const batches = planBatches(bytes, estimates, ['a2', 'a1']);
        const planned = batches.flatMap(({ candidates }) => candidates.map(({ algorithm }) => algorithm));
        expect(planned.toSorted()).toEqual(estimates.map(({ algorithm }) => algorithm).toSorted());
        batches
          .slice(1)
          .forEach((batch, index) => expect(batch.priority).toBeLessThan(batches[index].priority));
      },
    ),
  );
});
