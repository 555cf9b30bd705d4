import { argMax } from '@/lib/core/statistics';
import { ROW_BLOCK } from '@/lib/kernels/assembly/layouts/boosting';
import { roundUp } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';
import type { Prediction } from '../types';
import { binValues } from './bins';
import { openLayout } from './kernel';
import { treeLayout, type Ensemble, type Trees } from './train';

/** Rows predicted at a time: few enough to stay in cache while every tree passes over them. */
const BATCH_ROWS = 2048;

/** Turns a batch's scores, held class by class, into the probabilities and labels of rows `from..to`. */
function writeBatch(
  ensemble: Ensemble,
  scores: Float32Array,
  from: number,
  to: number,
  out: Prediction,
): void {
  const { classes, classCount } = ensemble;
  const stride = scores.length / classes.length;
  const weights = new Float64Array(classes.length);
  for (let row = from; row < to; row++) {
    for (let k = 0; k < classes.length; k++) weights[k] = scores[k * stride + row - from];
    const best = argMax(weights);
    const highest = weights[best];
    let total = 0;
    for (let k = 0; k < classes.length; k++) total += weights[k] = Math.exp(weights[k] - highest);
    for (let k = 0; k < classes.length; k++) out.scores[row * classCount + classes[k]] = weights[k] / total;
    out.labels[row] = classes[best];
  }
}

/** The predictions after each of `stages`, which are ascending counts of rounds. */
export function predictStages(ensemble: Ensemble, input: Matrix, stages: readonly number[]): Prediction[] {
  const { classes, columns, startingScores, trees } = ensemble;
  const stride = Math.min(BATCH_ROWS, roundUp(input.rows, ROW_BLOCK));
  const { run, layout, arrays, set } = openLayout(
    { stride, classes: classes.length },
    {
      ...treeLayout(trees.splitCounts.length, trees.splitBins.length),
      bins: [Uint8Array, columns.length * stride, 'uncleared'],
      leafOfRow: [Uint8Array, stride],
      scores: [Float32Array, classes.length * stride],
    },
  );
  const { bins, scores } = arrays;
  for (const name of Object.keys(trees) as (keyof Trees)[]) arrays[name].set(trees[name]);
  const predictions = stages.map(() => ({
    labels: new Int32Array(input.rows),
    scores: new Float64Array(input.rows * ensemble.classCount),
  }));
  for (let from = 0; from < input.rows; from += stride) {
    const to = Math.min(input.rows, from + stride);
    columns.forEach((column, i) => {
      if (column) binValues(column.thresholds, input.columns[column.index], from, to, bins, i * stride);
    });
    startingScores.forEach((score, label) => scores.fill(score, label * stride, (label + 1) * stride));
    set('trees', 0);
    set('splits', 0);
    stages.forEach((rounds, stage) => {
      run.applyRounds(layout, rounds - (stages[stage - 1] ?? 0));
      writeBatch(ensemble, scores, from, to, predictions[stage]);
    });
  }
  return predictions;
}
