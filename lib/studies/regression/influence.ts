import { Matrix } from 'ml-matrix';
import { argMax, mean, sum } from '@/lib/core/statistics';
import { median } from '../comparison/compare';
import type { Design } from './ols';
import type { Sample } from './sample';

/** A dataset that could move the coefficients by itself. */
export interface Influential {
  id: string;
  title: string;
  leverage: number;
  /** Its largest Cook's distance over the algorithms. */
  cooks: number;
  /** The feature in which it lies furthest out, with its own value and the datasets' median. */
  measure: string;
  value: number;
  median: number;
}

/** Times the mean leverage. */
const HIGH_LEVERAGE = 3;
const HIGH_COOKS = 1;

/** Cook's (1977): how far the fit moves without each row. */
export function cooksDistances(
  { scores, projector, leverages }: Design,
  outcome: readonly number[],
): number[] {
  const centred = Matrix.columnVector([...outcome]).sub(mean(outcome));
  const squares = Matrix.sub(centred, scores.mmul(projector.mmul(centred)))
    .to1DArray()
    .map((residual) => residual ** 2);
  const coefficients = scores.columns + 1;
  const variance = sum(squares) / (scores.rows - coefficients);
  return leverages.map(
    (leverage, row) =>
      (squares[row] * leverage) / (coefficients * variance * Math.max(1e-9, 1 - leverage) ** 2),
  );
}

/** By falling leverage. */
export function findInfluential(
  { datasets, predictors }: Sample,
  design: Design,
  outcomes: readonly number[][],
): Influential[] {
  const distances = outcomes.map((outcome) => cooksDistances(design, outcome));
  const meanLeverage = (predictors.length + 1) / datasets.length;
  return datasets
    .flatMap(({ id, title, metaFeatures }, row) => {
      const [leverage, cooks] = [design.leverages[row], Math.max(...distances.map((each) => each[row]))];
      if (leverage <= HIGH_LEVERAGE * meanLeverage && cooks <= HIGH_COOKS) return [];
      const measure = predictors[argMax(design.scores.getRow(row).map(Math.abs))].name;
      const usual = median(datasets.map((other) => Number(other.metaFeatures[measure])));
      return { id, title, leverage, cooks, measure, value: Number(metaFeatures[measure]), median: usual };
    })
    .sort((a, b) => b.leverage - a.leverage);
}
