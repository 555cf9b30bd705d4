import { argMax } from '@/lib/core/statistics';
import type { Prediction } from '../types';

/** Labels each row with its likeliest class. */
export function predictionOf(scores: Float64Array, classCount: number): Prediction {
  const labels = new Int32Array(scores.length / classCount);
  for (let row = 0; row < labels.length; row++) labels[row] = argMax(scores, row * classCount, classCount);
  return { labels, scores };
}
