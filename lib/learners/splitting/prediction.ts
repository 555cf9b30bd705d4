import type { Prediction } from '../types';

/** Probabilities this close differ only by rounding. */
const TIE = 1e-12;

/** Labels each row with its likeliest class. The first wins a tie. */
export function predictionOf(scores: Float64Array, classCount: number): Prediction {
  const labels = new Int32Array(scores.length / classCount);
  for (let row = 0, start = 0; row < labels.length; row++, start += classCount) {
    let best = 0;
    for (let label = 1; label < classCount; label++) {
      if (scores[start + label] > scores[start + best] + TIE) best = label;
    }
    labels[row] = best;
  }
  return { labels, scores };
}
