import { LEARNING_RATE, LEAST_ROWS } from '@/lib/kernels/assembly/layouts/boosting';
import type { EncodedLearner } from '../types';
import { MOST_BINS } from './bins';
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
  revision: 1,
  defaults: DEFAULTS,
  grid: GRID,

  cost({ trainingRows, testRows, columns, indicators = 0, classes }) {
    // Among many classes each is rare, and its trees stop sooner.
    const trees = DEFAULTS.rounds * (classes > 2 ? Math.min(classes, Math.sqrt(8 * classes)) : 1);
    const leaves = Math.min(DEFAULTS.leaves, trainingRows / 20);
    const binsScanned = leaves * Math.min(255, trainingRows / 3);
    // A cell costs more once the rows outgrow the processor's cache. Indicators are bundled, so they cost little.
    const aCell = 1.1 + 1.1 * Math.min(1, trainingRows / 250_000);
    const plain = columns - indicators;
    const aRow = plain * aCell + 0.12 * indicators + 10;
    const aTree = trainingRows * aRow + 0.15 * plain * binsScanned + 2 * testRows;
    const binning = plain * (50 * trainingRows + 20 * testRows) + 10 * indicators * trainingRows;
    return 1e-9 * (trees * aTree + binning + 5000 * columns);
  },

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
