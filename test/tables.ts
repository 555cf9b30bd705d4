import { createRandom } from '@/lib/core/random';
import { allRows } from '@/lib/table/rows';

export function numeric(name, cells) {
  const values = Float64Array.from(cells, (cell) => cell ?? NaN);
  return { name, type: 'numeric', values, missing: values.filter(Number.isNaN).length };
}

export function nominal(name, cells, levels = [...new Set(cells.filter((cell) => cell !== null))]) {
  const codes = Int32Array.from(cells, (cell) => levels.indexOf(cell));
  return { name, type: 'nominal', codes, levels, missing: codes.filter((code) => code < 0).length };
}

export function frameOf(columns, rows) {
  return {
    columns,
    rows: rows ? Int32Array.from(rows) : allRows((columns[0].values ?? columns[0].codes).length),
  };
}

/** A problem from columns and one label a row. Classes are in order of first appearance. */
export function problemOf(predictors, labels, rest = {}) {
  const { codes, levels } = nominal('class', labels.map(String));
  return {
    rows: codes.length,
    predictors,
    classes: levels,
    labels: codes,
    groups: null,
    times: null,
    folds: null,
    ...rest,
  };
}

/** Classes that overlap, in numeric and nominal columns. `signal: 0` makes the labels pure noise. */
export function randomProblem({
  rows = 200,
  numbers = 3,
  categories = 1,
  classes = 2,
  missing = 0,
  signal = 2,
  seed = 1,
} = {}) {
  const random = createRandom(seed);
  const labels = Array.from({ length: rows }, (_, row) => (row < classes ? row : random.below(classes)));
  const cells = (cell) => labels.map((label) => (random.fraction() < missing ? null : cell(label)));
  const predictors = [
    ...Array.from({ length: numbers }, (_, j) =>
      numeric(
        `x${j}`,
        cells((label) => signal * ((label + j) % classes) + random.normal()),
      ),
    ),
    ...Array.from({ length: categories }, (_, j) =>
      nominal(
        `c${j}`,
        cells((label) => `v${random.fraction() < signal / 4 ? label : random.below(classes + 2)}`),
      ),
    ),
  ];
  return problemOf(
    predictors,
    labels.map((label) => `k${label}`),
  );
}
