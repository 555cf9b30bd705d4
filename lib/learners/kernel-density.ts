import { argMax } from '@/lib/core/statistics';
import {
  keepInstances,
  surroundingsCost,
  TIE_FACTOR,
  visitSurroundings,
  type Instances,
} from './neighbours/mixed-distance';
import type { RawLearner } from './types';

/** Beside the nearest row's weight of 1, a weight below e^-37 is lost to rounding. */
const NEGLIGIBLE_EXPONENT = 37;
/** Stands for the infinite log odds of a class without training rows, or without rivals. */
const CERTAIN = 1e250;

/** Each class's log odds against all the others, from the logarithms of the classes' densities. */
function writeLogOdds(logs: Float64Array, best: number, into: Float64Array, start: number): void {
  let runnerUp = -Infinity;
  for (let k = 0; k < logs.length; k++) if (k !== best) runnerUp = Math.max(runnerUp, logs[k]);
  let rivals = 0;
  for (let k = 0; k < logs.length; k++)
    if (k !== best && logs[k] > -Infinity) rivals += Math.exp(logs[k] - runnerUp);
  const total = 1 + rivals * Math.exp(runnerUp - logs[best]);
  for (let k = 0; k < logs.length; k++) {
    const others =
      k === best
        ? runnerUp + Math.log(rivals)
        : logs[best] + Math.log(total - Math.exp(logs[k] - logs[best]));
    into[start + k] = Math.max(-CERTAIN, Math.min(CERTAIN, logs[k] - others));
  }
}

export const kernelDensity: RawLearner<Instances> = {
  id: 'kernel-density',
  name: 'Kernel density',
  explanation:
    'Lets every training row vote for its class, with a weight that falls off quickly with its distance from the row.',
  source: 'Parzen (1962), On estimation of a probability density function and mode',
  paper: 'smith',
  fixedSettings: { kernel: 'Gaussian', bandwidth: '1 / √rows' },
  input: 'raw',
  revision: 1,
  defaults: {},
  holdsRows: true,
  // The kernel is so narrow that most probabilities round to 0 or 1. Log odds still rank the rows.
  givesMargins: true,
  cost: (shape) => surroundingsCost(shape) + 5e-10 * shape.trainingRows * shape.testRows,
  fit: keepInstances,
  predict(instances, test) {
    const { classCount } = instances;
    const sharpness = instances.labels.length / 2;
    const slack = NEGLIGIBLE_EXPONENT / sharpness;
    const labels = new Int32Array(test.rows.length);
    const scores = new Float64Array(labels.length * classCount);
    const logs = new Float64Array(classCount);
    visitSurroundings(instances, test, slack, (row, { nearest, weigh }) => {
      const least = nearest.reduce((a, b) => Math.min(a, b));
      for (let k = 0; k < classCount; k++) {
        const behind = nearest[k] <= least * TIE_FACTOR ? 0 : nearest[k] - least;
        const weight = weigh(k, nearest[k] + slack, sharpness);
        logs[k] = Math.log(weight) - sharpness * behind;
      }
      labels[row] = argMax(logs);
      writeLogOdds(logs, labels[row], scores, row * classCount);
    });
    return { labels, scores };
  },
};
