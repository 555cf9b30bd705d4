// How the finished results compare, and which to use.
import { adjustPValues } from '@/lib/core/corrections';
import { meritOf, scoreOf, type Metric } from '@/lib/evaluation/types';
import { pairedPValue } from '@/lib/evaluation/uncertainty';
import { isBlend } from './candidates';
import { measuredOf, type DoneResult, type EvaluationSummary, type Result, type Standing } from './report';

const SIGNIFICANCE = 0.05;
/**
 * In nats over all the test rows: how far luck alone puts the best of many ahead of the blend, whose score was not picked.
 * Where a single classifier led by less, the blend was still the better on new rows four times in five.
 */
const LUCKY_LEAD = 10;

/** Picking the best of many flatters it, so comparisons are corrected for their number. */
function significant(pValues: readonly number[], level: number): boolean[] {
  return adjustPValues(pValues, 'holm').map((p) => p <= level);
}

/** By score. Among equal scores, an untuned and then an earlier result goes first. */
export function rankResults(results: readonly Result[], metric: Metric): DoneResult[] {
  return results
    .flatMap((result) => measuredOf(result) ?? [])
    .sort((a, b) => meritOf(metric, b.score - a.score) || Number(a.tuned) - Number(b.tuned));
}

function tiesWithFirst([first, ...others]: DoneResult[], metric: Metric): boolean[] {
  const pValues = others.map((other) => pairedPValue(first, other, metric));
  return [true, ...significant(pValues, SIGNIFICANCE / 2).map((worse) => !worse)];
}

export function standingsOf({ metric, baseline }: EvaluationSummary, ranked: DoneResult[]): Standing[] {
  const guessing = { score: scoreOf(baseline, metric), blocks: baseline.blocks };
  const tied = tiesWithFirst(ranked, metric);
  const aboveBaseline = significant(
    ranked.map((result) => pairedPValue(result, guessing, metric)),
    SIGNIFICANCE,
  );
  return ranked.map(({ algorithm, tuned, score }, index) => ({
    algorithm,
    tuned,
    rank: 1 + ranked.findIndex((other) => other.score === score),
    tiedWithBest: tied[index],
    beatsBaseline: aboveBaseline[index],
  }));
}

const lossOf = ({ logLoss }: DoneResult) => logLoss ?? Infinity;

/**
 * The single classifier is the one with the lowest log loss among those that tie on the metric. The blend is used
 * unless that one does as well on both once luck is allowed for, or is all of it, or the blend is clearly behind.
 * `ranked` must not be empty.
 */
export function chooseAmong(
  ranked: DoneResult[],
  { metric, testRows }: EvaluationSummary,
): { best: DoneResult; single: DoneResult } {
  const tied = tiesWithFirst(ranked, metric);
  const singles = ranked.filter((result) => !isBlend(result));
  const contenders = singles.filter((result, index) => index === 0 || tied[ranked.indexOf(result)]);
  const single = contenders.reduce(
    (best, other) => (lossOf(other) < lossOf(best) ? other : best),
    contenders[0] ?? ranked[0],
  );
  const blend = ranked.find((result, index) => isBlend(result) && tied[index]);
  const isSingle = blend?.members?.every(({ algorithm }) => algorithm === single.algorithm);
  const adds =
    blend &&
    !isSingle &&
    (lossOf(blend) < lossOf(single) + LUCKY_LEAD / testRows ||
      meritOf(metric, blend.score - single.score) > 0);
  return { best: adds ? blend : single, single };
}
