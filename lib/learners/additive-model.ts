// Logistic regression on the columns and on ramps of them. Each source column has one penalty for its straight part and
// one for its bends, and the training rows' evidence sets them (MacKay, 1992), so nothing need be held out.
import { clamp } from '@/lib/core/statistics';
import { unsoften } from '@/lib/features/outputs';
import { fitRamps, rampColumns, type Ramps } from '@/lib/features/ramps';
import type { Matrix } from '@/lib/table/types';
import { presentClasses } from './class-groups';
import type { Hyperplane } from './linear/design';
import { logisticRegression, predictLogistic, type Logistic } from './logistic-regression';
import { openLogistic } from './logistic-regression/objective';
import type { EncodedLearner, Shape } from './types';

const RAMPS_A_COLUMN = 8;
/** The curvature of one hyperplane is affordable up to this many columns. */
const MOST_COLUMNS = 200;
const ROUNDS = 4;
/** The straight parts start nearly free, so that a small difference between two like columns can be found. */
const RIDGE = { straight: 0.1, bends: 3, wide: 3, least: 1e-3, most: 1e4 };
/** Each penalty is drawn towards the usual one of its kind, as if by this many more weights. */
const POOLING = 0.5;
const FARTHEST = 10;

interface Additive extends Logistic {
  /** The weights are of the encoded columns, unsoftened, and then of these. */
  readonly ramps: Ramps;
}

/** Softening would bend columns that only tell something together, along a straight line. */
function designOf(ramps: Ramps, input: Matrix): Matrix {
  const straight = input.columns.map((values) => {
    const scores = new Float64Array(values.length);
    for (let row = 0; row < values.length; row++)
      scores[row] = clamp(unsoften(values[row]), -FARTHEST, FARTHEST);
    return scores;
  });
  return { rows: input.rows, columns: [...straight, ...rampColumns(ramps, input)] };
}

/** The room for ramps, and whether the penalties can be learned. More classes leave less. */
function planOf(columns: number, classes: number) {
  const planes = classes === 2 ? 1 : classes;
  const learned = columns <= MOST_COLUMNS * Math.min(1, Math.sqrt(10 / planes));
  return { planes, learned, room: MOST_COLUMNS / Math.sqrt(planes) - columns };
}

function widthOf({ columns, indicators = 0, classes }: Shape): number {
  return columns + clamp(planOf(columns, classes).room, 0, RAMPS_A_COLUMN * (columns - indicators));
}

/**
 * For columns of one kind, each with its source: a source's penalty is the number of weights that the rows settle,
 * over the sum of their squares.
 */
function learnRidges(
  ridges: Float64Array,
  first: number,
  sources: readonly number[],
  hyperplanes: readonly Hyperplane[],
  variances: Float64Array,
): void {
  const planes = hyperplanes.length;
  const bySource = new Map(sources.map((source) => [source, { settled: 0, squares: 0 }]));
  const owners = sources.flatMap((source) => bySource.get(source) ?? []);
  const all = { settled: 1e-3, squares: 1e-6 };
  owners.forEach((owner, i) => {
    const j = first + i;
    // Of the hyperplanes of many classes, one follows from the others.
    const settled = Math.max(0, 1 - (ridges[j] * variances[j]) / planes) * Math.max(1, planes - 1);
    const squares = hyperplanes.reduce((total, { weights }) => total + weights[j] * weights[j], 0);
    for (const sums of [owner, all]) {
      sums.settled += settled;
      sums.squares += squares;
    }
  });
  owners.forEach(({ settled, squares }, i) => {
    const ridge = (settled + POOLING) / (squares + (POOLING * all.squares) / all.settled);
    ridges[first + i] = clamp(ridge, RIDGE.least, RIDGE.most);
  });
}

export const additiveModel: EncodedLearner<Additive> = {
  id: 'additive-model',
  name: 'Additive model',
  explanation:
    'Logistic regression in which each column may have a curved effect. It learns how far to trust each column and each curve, so it does well on small or noisy tables.',
  source: 'Hastie and Tibshirani (1986), Generalized additive models; penalties after MacKay (1992)',
  paper: null,
  fixedSettings: { penalty: 'L2, learned for each column', 'most pieces a curve': RAMPS_A_COLUMN },
  input: 'encoded',
  encoding: 'smooth',
  revision: 1,
  defaults: {},

  heldWidth: (shape) => shape.columns + 2 * widthOf(shape),
  cost(shape) {
    const { trainingRows, columns, classes } = shape;
    const { planes, learned } = planOf(columns, classes);
    if (!learned) return 2 * logisticRegression.cost(shape);
    const width = widthOf(shape);
    const curvatures = (ROUNDS + 1) * planes * (trainingRows + width) * width * width * 1.2e-10;
    return curvatures + 2 * logisticRegression.cost({ ...shape, columns: width });
  },

  fit({ input, labels, classCount, sources = [...input.columns.keys()] }) {
    const { present, indices } = presentClasses(labels, classCount);
    const { learned, room } = planOf(sources.length, present.length);
    const ramps = fitRamps(input, RAMPS_A_COLUMN, room);
    if (present.length === 1) return { classCount, present, ramps, hyperplanes: [], converged: true };

    const logistic = openLogistic(designOf(ramps, input), indices, present.length, learned);
    const rampSources = Array.from(ramps.columns, (column) => sources[column]);
    const ridges = new Float64Array(sources.length + rampSources.length)
      .fill(learned ? RIDGE.straight : RIDGE.wide)
      .fill(RIDGE.bends, sources.length);
    logistic.restart();
    let solution = logistic.solve(ridges, true);
    for (let round = 0; learned && round < ROUNDS; round++) {
      const variances = logistic.variances();
      learnRidges(ridges, 0, sources, solution.hyperplanes, variances);
      learnRidges(ridges, sources.length, rampSources, solution.hyperplanes, variances);
      solution = logistic.solve(ridges, true);
    }
    return { classCount, present, ramps, ...solution };
  },
  predict: (state, input) => predictLogistic(state, designOf(state.ramps, input)),
};
