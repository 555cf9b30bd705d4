// How a score is written, alike in the verdict, the pages and the terminal.
import type { Interval, Metric } from './types';

const STEPS = 1000;
/** Keeps an end that is already round, such as 0.57, from moving a step for its binary error. */
const SLACK = 1e-9;

/** "81.4%", or "0.814" for an AUC. */
export function scoreText(metric: Metric, score: number): string {
  return metric === 'auc' ? score.toFixed(3) : `${(100 * score).toFixed(1)}%`;
}

/** The ends are rounded outwards, so that a narrow interval never looks like certainty. */
export function intervalText(metric: Metric, [low, high]: Interval): string {
  const ends = [Math.floor(low * STEPS + SLACK), Math.ceil(high * STEPS - SLACK)];
  return ends.map((end) => scoreText(metric, end / STEPS)).join(' to ');
}
