// Twins: rows that agree in more rare values than chance allows, as one person's do when a few cells have changed.
import { createRandom } from '@/lib/core/random';
import { allRows, takeColumn } from '@/lib/table/rows';
import type { Column, Problem } from '@/lib/table/types';
import { codeRows, countStrayCopies, hashRows, isMany, joinGroups, Links } from './duplicates';
import { rowsSharing, varietyOf } from './sampling';
import { codeColumn, compactCodes, countCodes, type Coding } from './values';

/** A table up to this size is searched whole. A larger one is searched only if a sample shows twins. */
const SMALL = { rows: 30_000, columns: 64, passes: 16 };
const PROBES = 4;
/** Log odds, beyond those against one row among all, that a pair needs. At most 2% of rows get a twin by chance. */
const MARGIN = 4;
const FEWEST_SETS_A_CLASS = 5;

/** Sets of columns in which about one row in `rarity` agrees with a given one: the most varied first, then at random. */
function keysOf(columns: readonly Column[], rarity: number, count: number): Column[][] {
  const random = createRandom(0, 'twins');
  const keys = Array.from({ length: count }, (_, pass) => {
    const key: number[] = [];
    let variety = 1;
    for (const index of pass === 0 ? columns.keys() : random.shuffle([...columns.keys()])) {
      if (variety >= rarity) break;
      key.push(index);
      variety *= varietyOf(columns[index]);
    }
    return key.sort();
  });
  return [...new Map(keys.map((key) => [key.join(), key])).values()].map((key) =>
    key.map((at) => columns[at]),
  );
}

/**
 * Fellegi and Sunter's (1969) record linkage. A pair's weight is the log odds that each cell was copied half of the
 * time, against never. Only rows that share a key are compared, each with the one before it.
 */
function link(columns: readonly Column[], rows: number): Coding | null {
  const traits = columns.flatMap((column) => {
    const coding = codeColumn(column);
    const weights = Float32Array.from(countCodes(coding), (size) => Math.log(0.5 + (0.5 * rows) / size));
    return isMany(rows - column.missing - coding.count, rows) ? { column, codes: coding.codes, weights } : [];
  });
  const weigh = (a: number, b: number) => {
    let weight = 0;
    for (const { codes, weights } of traits) {
      if (codes[a] >= 0 && codes[b] >= 0) weight += codes[a] === codes[b] ? weights[codes[a]] : -Math.LN2;
    }
    return weight;
  };
  if (traits.length < 2) return null;
  const needed = Math.log(rows) + MARGIN;
  const links = new Links(rows);
  const repeating = traits.map(({ column }) => column);
  for (const key of keysOf(repeating, rows, SMALL.passes)) {
    const { codes, count } = codeRows(hashRows(key, rows));
    const latest = new Int32Array(count).fill(-1);
    for (let row = 0; row < rows; row++) {
      const other = latest[codes[row]];
      latest[codes[row]] = row;
      if (other >= 0 && links.rootOf(row) !== links.rootOf(other) && weigh(row, other) > needed)
        links.join(row, other);
    }
  }
  const twins = compactCodes(
    allRows(rows).map((row) => links.rootOf(row)),
    rows,
  );
  return isMany(rows - twins.count, rows) ? twins : null;
}

/** Among very many rows, weighing pairs is too slow. Rows are twins if they agree in a key that chance would not match. */
function copiesIn(shared: readonly Column[], rows: number): Coding | null {
  const rarity = rows * Math.exp(MARGIN);
  if (shared.reduce((variety, column) => variety * varietyOf(column), 1) < rarity) return null;
  const [first, last] = [shared, shared.toReversed()].map((columns) => keysOf(columns, rarity, 1)[0]);
  const twins = codeRows(hashRows(first, rows));
  // A blank in one key is made good by the other.
  const isWhole = first.length === shared.length || first.every(({ missing }) => missing === 0);
  const joined = isWhole ? null : joinGroups(codeRows(hashRows(last, rows)), twins.codes);
  return joined ? compactCodes(joined, rows) : twins;
}

function search(predictors: readonly Column[], rows: number): Coding | null {
  const columns = predictors
    .filter((column) => varietyOf(column) < Infinity)
    .sort((a, b) => varietyOf(b) - varietyOf(a))
    .slice(0, SMALL.columns);
  if (rows <= SMALL.rows) return link(columns, rows);
  for (const key of columns.slice(0, PROBES)) {
    const sampled = rowsSharing(key);
    const sample = columns.map((column) => takeColumn(column, sampled));
    const twins = link(sample, sampled.length);
    if (!twins) continue;
    const isShared = (column: Column) =>
      countStrayCopies(twins, codeColumn(column).codes) < 0.3 * (sampled.length - twins.count);
    return copiesIn(
      columns.filter((_, index) => isShared(sample[index])),
      rows,
    );
  }
  return null;
}

/** A code for each row, shared by its twins. Null unless there are many, in sets too small to be kinds of row. */
export function findTwins({ predictors, rows, classes }: Problem): Coding | null {
  const twins = search(predictors, rows);
  if (!twins) return null;
  const sets = rows ** 2 / countCodes(twins).reduce((squares, size) => squares + size ** 2, 0);
  return sets >= FEWEST_SETS_A_CLASS * classes.length ? twins : null;
}
