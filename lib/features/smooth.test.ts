import { expect, test } from 'vitest';
import { frameOf, nominal, numeric } from '@/test/tables';
import { encode, encodedNames, encodedWidth, fitEncoder, withHeldOutShares } from './encoding';
import { unsoften } from './outputs';

function fit(column, labels) {
  const frame = frameOf([column]);
  const encoder = fitEncoder(frame, Int32Array.from(labels), 2, 'smooth');
  return { frame, encoder, matrix: encode(encoder, frame), names: encodedNames(encoder, ['x']) };
}

test('a number becomes a robust z-score that an outlier neither moves nor takes far', () => {
  const { matrix, names } = fit(numeric('x', [1, 2, 3, 4, 1000, NaN]), [0, 1, 0, 1, 0, 1]);
  // The median is 3 and the quartiles are 2 and 4, so z = (x - 3) * 1.349 / 2, softened by z / sqrt(1 + z² / 9).
  [-1.23034, -0.65807, 0, 0.65807, 2.99997, 0].forEach((z, i) =>
    expect(matrix.columns[0][i]).toBeCloseTo(z, 4),
  );
  expect(unsoften(matrix.columns[0][0])).toBeCloseTo(-1.349, 10);
  expect([...matrix.columns[1]]).toEqual([0, 0, 0, 0, 0, 1]);
  expect(names).toEqual(['x', 'x is missing']);
});

test('two levels get one indicator, and a level of one row gets none', () => {
  expect(fit(nominal('x', [...'aab']), [0, 1, 0]).names).toEqual(['x = a']);
  expect(fit(nominal('x', [...'aabbbc']), [0, 1, 0, 1, 0, 1]).names).toEqual(['x = b', 'x = a']);
});

test("hundreds of levels get class shares, and a training row's share leaves out its own part", () => {
  const rows = Array.from({ length: 1500 }, (_, row) => row);
  const column = nominal(
    'x',
    rows.map((row) => `level ${Math.floor(row / 5)}`),
  );
  const labels = Int32Array.from(rows, (row) => Math.floor(row / 5) % 2);
  const { frame, encoder, matrix } = fit(column, labels);
  expect(matrix.columns).toHaveLength(encodedWidth([column], 2, 'smooth'));
  // Five rows of five, where half is usual: 2.5 / (5 + 5), in units of a quarter.
  expect(unsoften(matrix.columns[0][0])).toBeCloseTo(1, 10);
  const heldOut = (partOf) =>
    withHeldOutShares(encoder, frame, matrix, { labels, parts: () => Int32Array.from(rows, partOf) })
      .columns[0];
  expect(unsoften(heldOut((row) => row % 5)[0])).toBeCloseTo(2 / 9 / 0.25, 10);
  expect(heldOut((row) => Math.floor(row / 5) % 5).every((share) => share === 0)).toBe(true);
});
