// A corpus need not have every algorithm on every dataset: one may be new, or apply only to some tables.
import { mean, quantile } from '@/lib/core/statistics';
import type { Metric } from '@/lib/evaluation/types';
import { ranOn, scoresOf } from './performance';
import type { CorpusDataset } from './types';

export interface SharedGround {
  algorithms: string[];
  datasets: CorpusDataset[];
}

/** For studies, which guess nothing: the algorithms that most datasets have, and the datasets that have them all. */
export function sharedGround(corpus: readonly CorpusDataset[], wanted: readonly string[]): SharedGround {
  const algorithms = wanted.filter(
    (id) => 2 * corpus.filter(({ results }) => id in results).length > corpus.length,
  );
  return {
    algorithms,
    datasets: corpus.filter((dataset) => ranOn(dataset, algorithms).length === algorithms.length),
  };
}

/**
 * For ranking, which must place every algorithm. One that a dataset lacks is put where it usually stands among those
 * that it has; one that no dataset has, where a middling algorithm does.
 */
export function completedScores(
  corpus: readonly CorpusDataset[],
  algorithms: readonly string[],
  metric: Metric,
): number[][] {
  const rows = corpus.map((dataset) => {
    const ran = ranOn(dataset, algorithms);
    const scores = scoresOf(dataset, ran, metric);
    return { best: Math.max(0, ...scores), known: new Map(ran.map((id, index) => [id, scores[index]])) };
  });
  const usualGaps = algorithms.map((id) =>
    mean(rows.flatMap(({ best, known }) => (known.has(id) ? best - Number(known.get(id)) : []))),
  );
  const measured = usualGaps.filter(Number.isFinite).sort((a, b) => a - b);
  const middling = measured.length > 0 ? quantile(measured, 0.5) : 0;
  const gaps = new Map(
    algorithms.map((id, index) => [id, Number.isNaN(usualGaps[index]) ? middling : usualGaps[index]]),
  );
  return rows.map(({ known }) => {
    const level = mean([...known].map(([id, score]) => score + Number(gaps.get(id)))) || 0;
    return algorithms.map((id) => known.get(id) ?? level - Number(gaps.get(id)));
  });
}
