import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distanceTo, placeNames } from './place-names';

test('a name covers no mark, and has a line unless its own mark is clearly the nearest', () => {
  const mark = fc.record({ x: fc.nat(400), y: fc.nat(300), width: fc.integer({ min: 20, max: 140 }) });
  fc.assert(
    fc.property(fc.array(mark, { maxLength: 20 }), (marks) => {
      placeNames(marks, 14, { x: 0, y: 0, width: 400, height: 300 }).forEach((placement, own) => {
        if (!placement) return;
        const distances = marks.map((each) => distanceTo(placement.box, each));
        expect(Math.min(...distances)).toBeGreaterThanOrEqual(7);
        if (!placement.leader)
          expect(Math.min(...distances.toSpliced(own, 1))).toBeGreaterThan(distances[own]);
      });
    }),
  );
});
