import { deriveSeed } from '@/lib/core/random';
import { fitRamps, rampColumns, type Ramps } from '@/lib/features/ramps';
import { piecesOf, spreadPlaces } from '@/lib/table/matrix';
import { allRows } from '@/lib/table/rows';
import type { Matrix } from '@/lib/table/types';
import { presentClasses } from '../class-groups';
import { holdOut } from '../early-stopping';
import { normaliseRows } from '../probabilities';
import { predictionOf } from '../splitting/prediction';
import type { EncodedLearner, Prediction } from '../types';
import { MOST_ROWS_AT_ONCE } from './feed';
import { openNetwork, type Architecture } from './layers';
import { DROPOUT, productsOf, RATE, scheduleOf, trainNetwork } from './train';

const HIDDEN = [64, 32];
const RAMPS = { each: 4, all: 160 };
const BATCH_ROWS = 32;
const USUAL_STAGES = 30;

interface Network {
  readonly classCount: number;
  /** The classes that have training rows, in the order of the outputs. */
  readonly present: readonly number[];
  /** The inputs are the encoded columns, then these. */
  readonly ramps: Ramps;
  readonly architecture: Architecture;
  readonly parameters: Float32Array;
}

const inputsOf = (ramps: Ramps, input: Matrix) => [...input.columns, ...rampColumns(ramps, input)];

function predict(
  { classCount, present, ramps, architecture, parameters }: Network,
  input: Matrix,
): Prediction {
  const columns = inputsOf(ramps, input);
  const network = openNetwork(architecture, BATCH_ROWS, BATCH_ROWS);
  network.restore(parameters);
  network.order.set(allRows(BATCH_ROWS));
  const scores = new Float64Array(input.rows * classCount);
  for (let from = 0; from < input.rows; from += BATCH_ROWS) {
    const count = Math.min(BATCH_ROWS, input.rows - from);
    network.load(columns, from, from + count);
    network.answer(0);
    for (let k = 0; k < present.length; k++) {
      for (let i = 0; i < count; i++)
        scores[(from + i) * classCount + present[k]] = network.probabilities[k * BATCH_ROWS + i];
    }
  }
  return predictionOf(normaliseRows(scores, classCount), classCount);
}

export const neuralNetwork: EncodedLearner<Network> = {
  id: 'neural-network',
  name: 'Neural network',
  explanation:
    'Passes the columns through two layers of small learned functions, and stops learning when held-out rows stop improving. It suits classes that depend smoothly on many columns at once.',
  source: 'Rumelhart, Hinton and Williams (1986); after Holzmüller, Grinsztajn and Steinwart (2024)',
  paper: null,
  fixedSettings: {
    'hidden units': HIDDEN.join(', '),
    'learning rate': RATE,
    dropout: DROPOUT,
    solver: 'AdamW',
  },
  input: 'encoded',
  encoding: 'smooth',
  takesPieces: true,
  revision: 1,
  defaults: {},

  cost({ trainingRows, testRows, columns, indicators = 0, classes }) {
    const inputs = columns + Math.min(RAMPS.all, RAMPS.each * (columns - indicators));
    const products = productsOf({ inputs, hidden: HIDDEN, classes });
    const { batch, steps, most } = scheduleOf(trainingRows, products);
    const passes = 1.7 * Math.min(most, USUAL_STAGES) * steps * batch + testRows / 3;
    return 1e-3 + 2.2e-10 * passes * (products + 1000) + 3e-8 * trainingRows * inputs;
  },

  fit(training) {
    const { input, labels, classCount, seed } = training;
    const { present, indices } = presentClasses(labels, classCount);
    const { width, take } = piecesOf(input);
    const usual =
      input.rows > MOST_ROWS_AT_ONCE ? take(spreadPlaces(input.rows, MOST_ROWS_AT_ONCE / 2)) : input;
    const ramps = fitRamps(usual, RAMPS.each, RAMPS.all);
    const architecture = { inputs: width + ramps.columns.length, hidden: HIDDEN, classes: present.length };
    const lessons = {
      labels: indices,
      inputsOf: (rows?: Int32Array) => inputsOf(ramps, rows ? take(rows) : input),
    };
    const parameters = trainNetwork(architecture, lessons, holdOut(training), deriveSeed(seed, 'network'));
    return { classCount, present, ramps, architecture, parameters };
  },
  predict,
};
