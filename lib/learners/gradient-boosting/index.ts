import { LEARNING_RATE, LEAST_ROWS } from '@/lib/kernels/assembly/layouts/boosting';
import type { EncodedLearner } from '../types';
import { MOST_BINS } from './bins';
import { binningSeconds, roundSeconds } from './cost';
import { predictStages } from './predict';
import { prepare, train, type Ensemble } from './train';

const DEFAULTS = { leaves: 31, rounds: 100 };
const LEAVES = [7, 31];
const ROUNDS = [25, 50, 100, 200];
const PAIRS = LEAVES.flatMap((leaves) => ROUNDS.map((rounds) => ({ leaves, rounds })));
const GRID = [
  DEFAULTS,
  ...PAIRS.filter(({ leaves, rounds }) => leaves !== DEFAULTS.leaves || rounds !== DEFAULTS.rounds),
];

export const gradientBoosting: EncodedLearner<Ensemble> = {
  id: 'gradient-boosting',
  name: 'Gradient boosting',
  explanation:
    'Builds many small trees, one after another, each correcting the mistakes of those before it. It is often ' +
    'the most accurate choice on tables with thousands of rows.',
  source: 'Friedman (2001); behaves as LightGBM (Ke et al., 2017)',
  paper: null,
  fixedSettings: { 'learning rate': LEARNING_RATE, 'least rows a leaf': LEAST_ROWS, 'most bins': MOST_BINS },
  input: 'encoded',
  takesPieces: true,
  revision: 1,
  defaults: DEFAULTS,
  grid: GRID,

  cost: (shape) => DEFAULTS.rounds * roundSeconds(shape, DEFAULTS.leaves, MOST_BINS) + binningSeconds(shape),

  fit: (training, settings) => train(prepare(training), Number(settings.rounds), Number(settings.leaves)),
  predict: (ensemble, input) => predictStages(ensemble, input, [ensemble.rounds])[0],

  predictGrid(training, test) {
    const prepared = prepare(training);
    const runs = LEAVES.map((leaves) =>
      predictStages(train(prepared, Math.max(...ROUNDS), leaves), test, ROUNDS),
    );
    return GRID.map(({ leaves, rounds }) => runs[LEAVES.indexOf(leaves)][ROUNDS.indexOf(rounds)]);
  },
};
