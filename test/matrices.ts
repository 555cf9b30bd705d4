/** An encoded matrix from rows. */
export function matrixOf(rows) {
  return { rows: rows.length, columns: rows[0].map((_, j) => Float64Array.from(rows, (row) => row[j])) };
}

export function trainingOf(input, labels, classCount = Math.max(...labels) + 1) {
  return { input, labels: Int32Array.from(labels), classCount, seed: 1 };
}

/**
 * Overlapping classes by a formula, so that a peer can be given the same table. In numpy, for row numbers `i`:
 * `y = i % classes`, and column `j` is `(i * (37 + 10 * j) + j * j * i * i) % 101 / 101 + 0.25 * ((y + j) % classes)`.
 */
export function formulaTable(rows, columns, classes, firstRow = 0) {
  const numbers = Array.from({ length: rows }, (_, i) => firstRow + i);
  const cell = (i, j) => ((i * (37 + 10 * j) + j * j * i * i) % 101) / 101 + 0.25 * ((i + j) % classes);
  const cells = numbers.map((i) => Array.from({ length: columns }, (_, j) => cell(i, j)));
  return trainingOf(
    matrixOf(cells),
    numbers.map((i) => i % classes),
    classes,
  );
}

export function largestGap(actual, expected) {
  const wanted = expected.flat();
  return actual.length === wanted.length
    ? Math.max(...wanted.map((value, i) => Math.abs(value - actual[i])))
    : Infinity;
}
