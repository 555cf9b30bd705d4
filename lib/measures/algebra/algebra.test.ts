import fc from 'fast-check';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { pivotedCholesky } from './cholesky';
import { eigensystem } from './eigen';
import { dotProducts } from './products';

/** Small whole numbers, so that ties, zeros and dependent vectors are common. */
const vectors = fc
  .tuple(
    fc.integer({ min: 1, max: 23 }),
    fc.constantFrom(1, 2, 5, 17, 128, 301),
    fc.integer({ min: 1, max: 4 }),
    fc.nat(),
  )
  .map(([count, length, values, seed]) => {
    const random = createRandom(seed);
    return Array.from({ length: count }, () =>
      Float64Array.from({ length }, () => random.below(values + 1) - 1),
    );
  });

const matrixOf = (rows) => new Matrix(rows.map((row) => [...row]));
const gap = (a, b) => Matrix.sub(a, b).abs().max();

test('dot products agree with ml-matrix', () => {
  fc.assert(
    fc.property(vectors, (left) => {
      for (const right of [left, left.slice(0, 3)]) {
        expect(
          gap(matrixOf(dotProducts(left, right)), matrixOf(left).mmul(matrixOf(right).transpose())),
        ).toBe(0);
      }
    }),
  );
});

test('eigenvalues agree with ml-matrix, and the eigenvectors rebuild the matrix', () => {
  fc.assert(
    fc.property(vectors, (rows) => {
      const gram = dotProducts(rows);
      const { values, vectors } = eigensystem(gram);
      const expected = new EigenvalueDecomposition(matrixOf(gram), { assumeSymmetric: true }).realEigenvalues;
      expect(gap(matrixOf([values.toSorted()]), matrixOf([expected]))).toBeLessThan(1e-9);
      const basis = matrixOf(vectors);
      expect(gap(basis.mmul(basis.transpose()), Matrix.eye(rows.length))).toBeLessThan(1e-12);
      expect(
        gap(
          basis
            .transpose()
            .mmul(Matrix.diag([...values]))
            .mmul(basis),
          matrixOf(gram),
        ),
      ).toBeLessThan(1e-9);
    }),
  );
});

test('the Cholesky factor has the rank of the matrix and rebuilds it', () => {
  fc.assert(
    fc.property(vectors, (rows) => {
      const gram = dotProducts(rows);
      const { factor, pivots } = pivotedCholesky(gram, 1e-9);
      const { realEigenvalues } = new EigenvalueDecomposition(matrixOf(gram), { assumeSymmetric: true });
      expect(pivots).toHaveLength(realEigenvalues.filter((value) => value > 1e-9).length);
      if (pivots.length > 0) expect(gap(matrixOf(dotProducts(factor)), matrixOf(gram))).toBeLessThan(1e-8);
    }),
  );
});
