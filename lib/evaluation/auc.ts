// The area under the ROC curve. Each loop over the rows is a function of its own: V8 compiles a hot loop together with
// all that its function calls, which here took longer than running it.
import { memoByIdentity } from '@/lib/core/memo';
import { argMax, mean, oneIfEqual, sum } from '@/lib/core/statistics';
import { sortRows } from '@/lib/table/ranks';
import { allRows, countClasses, placesByCode } from '@/lib/table/rows';
import type { Answers } from './metrics';

/** A class with fewer rows is most likely a misspelt label, and its AUC is noise. */
const FEWEST_ROWS_FOR_AUC = 5;

/** For each row, how many pairs of one class's row and another's it is in, and how many of those are in order. */
interface Pairs {
  won: Float64Array;
  met: Float64Array;
}

const placesByFold = memoByIdentity((foldOf: Int32Array) => placesByCode(foldOf, foldOf[argMax(foldOf)] + 1));

/** Writes the scores of class `k` at `places`, and gives how many of those rows have that class. */
function takeScores(
  { actual, scores, classCount }: Answers,
  places: Int32Array,
  k: number,
  into: Float64Array,
): number {
  let inside = 0;
  for (let i = 0; i < places.length; i++) {
    into[i] = scores[places[i] * classCount + k];
    inside += oneIfEqual(actual[places[i]], k);
  }
  return inside;
}

function countPairs(
  fold: { places: Int32Array; column: Float64Array; order: Int32Array; inside: number },
  actual: Int32Array,
  k: number,
  { won, met }: Pairs,
): void {
  const { places, column, order, inside } = fold;
  for (let from = 0, to = 0, positivesBelow = 0; from < order.length; from = to) {
    let positives = 0;
    for (; to < order.length && column[order[to]] === column[order[from]]; to++)
      positives += oneIfEqual(actual[places[order[to]]], k);
    // Twice the wins, since a tie counts half.
    const beaten = from + to - 2 * positivesBelow - positives;
    const above = 2 * (inside - positivesBelow) - positives;
    positivesBelow += positives;
    for (let i = from; i < to; i++) {
      const place = places[order[i]];
      const isInside = actual[place] === k;
      won[place] = (isInside ? beaten : above) / 2;
      met[place] = isInside ? places.length - inside : inside;
    }
  }
}

/** DeLong, DeLong and Clarke-Pearson's (1988) placements. */
function addPlacements(shares: Float64Array, { won, met }: Pairs, area: number, count: number): void {
  for (let i = 0; i < shares.length; i++) shares[i] += (won[i] - area * met[i]) / count;
}

function addMean(into: Float64Array, sums: Float64Array, count: number): void {
  for (let i = 0; i < sums.length; i++) into[i] += sums[i] / count;
}

/** One class against the rest, averaged. Scores are compared within a fold only, since each fold's model has its own scale. */
export function auc(answers: Answers, influence?: Float64Array): number | null {
  const { actual, classCount, foldOf } = answers;
  const counts = countClasses(actual, classCount);
  const sizeable = [...counts.keys()].filter((k) => counts[k] >= FEWEST_ROWS_FOR_AUC);
  const classes = sizeable.length > 1 ? sizeable : [...counts.keys()].filter((k) => counts[k] > 0);
  const folds = (foldOf ? placesByFold(foldOf) : [allRows(actual.length)]).map((places) => ({
    places,
    column: new Float64Array(places.length),
  }));
  const pairs = { won: new Float64Array(actual.length), met: new Float64Array(actual.length) };
  const shares = influence && new Float64Array(influence.length);
  const areas = classes.flatMap((k) => {
    for (const own of [pairs.won, pairs.met]) own.fill(0);
    for (const { places, column } of folds) {
      const inside = takeScores(answers, places, k, column);
      countPairs({ places, column, order: sortRows(column), inside }, actual, k, pairs);
    }
    // Each pair was counted from both its rows.
    const count = sum(pairs.met) / 2;
    if (count === 0) return [];
    const area = sum(pairs.won) / 2 / count;
    if (shares) addPlacements(shares, pairs, area, count);
    return area;
  });
  if (areas.length === 0) return null;
  if (influence && shares) addMean(influence, shares, areas.length);
  return mean(areas);
}
