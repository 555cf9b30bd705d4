import { mean, sum } from '@/lib/core/statistics';
import { rankColumn } from '@/lib/table/ranks';
import { isNumberColumn, type CategoryColumn, type NumberColumn, type Problem } from '@/lib/table/types';
import { shared, undefinedBecause, type Measure, type Reading, type Subject } from './measure';
import { columnwiseSample } from './sample';
import { classSizes } from './size';
import { SMITH } from './sources';

const BINS = 10;
const NO_INFORMATION = 1e-12;

/** In bits. */
function entropy(counts: ArrayLike<number>): number {
  const total = sum(counts);
  let bits = 0;
  for (let i = 0; i < counts.length; i++) {
    if (counts[i] > 0) bits -= (counts[i] / total) * Math.log2(counts[i] / total);
  }
  return bits;
}

function countLevels({ codes, levels }: CategoryColumn, { labels, classes }: Problem): Int32Array {
  const joint = new Int32Array(levels.length * classes.length);
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] >= 0) joint[codes[row] * classes.length + labels[row]]++;
  }
  return joint;
}

/** Up to ten values are a bin each; more go in ten bins of equal frequency, with equal values together. */
function countBins({ values }: NumberColumn, { labels, classes }: Problem): Int32Array {
  const { ranks, distinct } = rankColumn(values);
  // First the rows of each value, then its bin.
  const bins = new Int32Array(distinct.length);
  for (let row = 0; row < ranks.length; row++) if (ranks[row] >= 0) bins[ranks[row]]++;
  const known = sum(bins);
  for (let rank = 0, smaller = 0; rank < bins.length; rank++) {
    const rows = bins[rank];
    bins[rank] = bins.length <= BINS ? rank : Math.floor((BINS * smaller) / known);
    smaller += rows;
  }
  const joint = new Int32Array(BINS * classes.length);
  for (let row = 0; row < ranks.length; row++)
    if (ranks[row] >= 0) joint[bins[ranks[row]] * classes.length + labels[row]]++;
  return joint;
}

function informationIn(joint: Int32Array, classCount: number) {
  const byValue = new Int32Array(joint.length / classCount);
  const byClass = new Int32Array(classCount);
  for (let value = 0; value < byValue.length; value++) {
    for (let label = 0; label < classCount; label++) {
      byValue[value] += joint[value * classCount + label];
      byClass[label] += joint[value * classCount + label];
    }
  }
  const own = entropy(byValue);
  return { own, mutual: Math.max(0, own + entropy(byClass) - entropy(joint)) };
}

/** Means over the columns, each on its known cells. */
const information = shared((subject) => {
  const { problem, note } = columnwiseSample(subject);
  const columns = problem.predictors.map((column) => {
    const joint = isNumberColumn(column) ? countBins(column, problem) : countLevels(column, problem);
    return informationIn(joint, problem.classes.length);
  });
  return {
    own: mean(columns.map(({ own }) => own)),
    mutual: mean(columns.map(({ mutual }) => mutual)),
    note,
  };
});

function perMutualBit(subject: Subject, bits: number): Reading {
  const { mutual, note } = information(subject);
  if (mutual <= NO_INFORMATION)
    return undefinedBecause('No predictor says anything about the class by itself.');
  return { value: bits / mutual, note };
}

const common = { kind: 'information', paper: 'smith', source: SMITH } as const;

export const INFORMATION_MEASURES: Measure[] = [
  {
    ...common,
    id: 'attributeEntropy',
    name: 'Predictor entropy',
    explanation: 'How much a typical predictor varies, in bits. One that hardly varies can say little.',
    compute: (subject) => ({ value: information(subject).own, note: information(subject).note }),
  },
  {
    ...common,
    id: 'classEntropy',
    name: 'Class entropy',
    explanation: 'How hard the class is to guess with no clues, in bits: 1 for two classes of equal size.',
    compute: (subject) => ({ value: entropy(classSizes(subject)) }),
  },
  {
    ...common,
    id: 'mutualInformation',
    name: 'Mutual information',
    explanation: 'How much a typical predictor says about the class by itself, in bits.',
    compute: (subject) => ({ value: information(subject).mutual, note: information(subject).note }),
  },
  {
    ...common,
    id: 'equivalentAttributes',
    name: 'Predictors needed',
    explanation: 'How many typical predictors it would take to settle the class, if none repeated another.',
    compute: (subject) => perMutualBit(subject, entropy(classSizes(subject))),
  },
  {
    ...common,
    id: 'noiseSignalRatio',
    name: 'Noise to signal',
    explanation: 'Bits of a typical predictor that are unrelated to the class, for each bit that is related.',
    compute: (subject) => perMutualBit(subject, information(subject).own - information(subject).mutual),
  },
];
