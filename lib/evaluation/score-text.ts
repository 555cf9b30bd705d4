// How a score is written, alike in the verdict, the pages and the terminal.
import { formatPercent } from '@/lib/core/wording';
import { METRIC_NAMES, type Interval, type Metric } from './types';

const STEPS = 1000;
/** Keeps an end that is already round, such as 0.57, from moving a step for its binary error. */
const SLACK = 1e-9;

export const isPercentage = (metric: Metric) => metric === 'accuracy' || metric === 'balanced-accuracy';

/** "81.4%", or "0.814" for an AUC or a log loss. */
export function scoreText(metric: Metric, score: number): string {
  return isPercentage(metric) ? formatPercent(score) : score.toFixed(3);
}

/** "81.4% accuracy", or "an AUC of 0.814". */
export function namedScoreText(metric: Metric, score: number): string {
  const [name, figure] = [METRIC_NAMES[metric], scoreText(metric, score)];
  return isPercentage(metric) ? `${figure} ${name}` : `${metric === 'auc' ? 'an' : 'a'} ${name} of ${figure}`;
}

/** The ends are rounded outwards, so that a narrow interval never looks like certainty. */
export function intervalText(metric: Metric, [low, high]: Interval): string {
  const ends = [Math.floor(low * STEPS + SLACK), Math.ceil(high * STEPS - SLACK)];
  return ends.map((end) => scoreText(metric, end / STEPS)).join(' to ');
}
