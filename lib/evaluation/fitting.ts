import { memoByIdentity, once } from '@/lib/core/memo';
import type { Learner, LearnerOf, Prediction, ReadableModel, Settings, Training } from '@/lib/learners/types';
import {
  derive,
  derivedNames,
  fitDerivation,
  needsDerivation,
  wordsOf,
  type ColumnWords,
  type Derivation,
} from '@/lib/features/derivation';
import {
  encode,
  encodedNames,
  fitEncoder,
  withHeldOutShares,
  type Encoder,
  type Encoding,
  type Scaling,
} from '@/lib/features/encoding';
import { trainingPieces } from '@/lib/features/pieces';
import { learnerById } from '@/lib/learners/registry';
import { deferredMatrix } from '@/lib/table/matrix';
import { gatherInts } from '@/lib/table/rows';
import type { Frame, Matrix, Problem } from '@/lib/table/types';
import type { Split } from './folds';
import { dealParts } from './parts';
import { Stopwatch } from './stopwatch';

/** A learner fitted with its encoding, so that it takes raw rows whatever its input. Plain data. */
export interface Fitted {
  readonly algorithm: string;
  readonly settings: Settings;
  readonly classCount: number;
  /** Null for a table without text or dates. */
  readonly derivation: Derivation | null;
  /** Null for a learner that takes raw columns. */
  readonly encoder: Encoder | null;
  readonly state: unknown;
}

export interface FitContext {
  problem: Problem;
  seed: number;
  stopwatch: Stopwatch;
}

type Input = Frame | Matrix;

/** A fold's encoded rows are kept, and shared by all algorithms, up to this many cells. */
const MOST_SHARED_CELLS = 1_000_000;
const sharedEncoders = memoByIdentity<Frame, Map<Encoding, Encoder>>(() => new Map());
const sharedMatrices = memoByIdentity((encoder: Encoder) =>
  memoByIdentity((frame: Frame) => encode(encoder, frame)),
);

const sharedDerivations = memoByIdentity((problem: Problem) =>
  memoByIdentity((train: Frame) => {
    if (!needsDerivation(train.columns)) return { derivation: null, frame: train };
    const known = once(() => ({
      labels: gatherInts(problem.labels, train.rows),
      classCount: problem.classes.length,
      // One seed for all, so that what is shared does not depend on who asks first.
      parts: dealParts(problem, train.rows, 0),
    }));
    return fitDerivation(train, known);
  }),
);
const sharedFrames = memoByIdentity((derivation: Derivation) =>
  memoByIdentity((frame: Frame) => derive(derivation, frame)),
);

function derived(derivation: Derivation | null, frame: Frame): Frame {
  return derivation ? sharedFrames(derivation)(frame) : frame;
}

const isShared = ({ outputs }: Encoder, { rows }: Frame) => rows.length * outputs.length <= MOST_SHARED_CELLS;

function inputOf(encoder: Encoder | null, frame: Frame): Input {
  if (!encoder) return frame;
  return isShared(encoder, frame) ? sharedMatrices(encoder)(frame) : encode(encoder, frame);
}

/** The one place where raw and encoded learners part ways. */
function prepare({ problem, seed, stopwatch }: FitContext, learner: Learner, given: Frame, scaling: Scaling) {
  const { derivation, frame: train } = sharedDerivations(problem)(given);
  const labels = gatherInts(problem.labels, train.rows);
  const classCount = problem.classes.length;
  let encoder: Encoder | null = null;
  if (learner.input === 'encoded') {
    const encoding = learner.encoding ?? scaling;
    encoder = sharedEncoders(train).get(encoding) ?? fitEncoder(train, labels, classCount, encoding);
    sharedEncoders(train).set(encoding, encoder);
  }
  const known = { labels, classCount, seed, parts: once(() => dealParts(problem, train.rows, seed)) };
  const training: Training<Input> = encoder
    ? {
        ...known,
        input:
          learner.takesPieces && !isShared(encoder, train)
            ? deferredMatrix(train.rows.length, stopwatch.leaveOut(trainingPieces(encoder, train, known)))
            : withHeldOutShares(encoder, train, inputOf(encoder, train) as Matrix, known),
        sources: encoder.outputs.map(({ source }) => source),
      }
    : { ...known, input: train };
  return { derivation, encoder, training, typed: learner as LearnerOf<Input> };
}

/** `settings` are the learner's own, and optionally `scaling`. */
export function fitLearner(context: FitContext, learner: Learner, train: Frame, settings: Settings): Fitted {
  const { scaling, ...own } = settings;
  const { derivation, encoder, training, typed } = prepare(
    context,
    learner,
    train,
    scaling === 'standard' ? scaling : 'min-max',
  );
  const state = context.stopwatch.time(() => typed.fit(training, own));
  return { algorithm: learner.id, settings, classCount: training.classCount, derivation, encoder, state };
}

/**
 * The frame's columns have the training columns' types and levels, with the code `levels.length` for an unseen one.
 * A text column has its own texts as levels.
 */
export function predictFitted(fitted: Fitted, frame: Frame, stopwatch = new Stopwatch()): Prediction {
  const learner = learnerById(fitted.algorithm) as LearnerOf<Input>;
  const input = inputOf(fitted.encoder, derived(fitted.derivation, frame));
  return stopwatch.time(() => learner.predict(fitted.state, input));
}

export function describeFitted(
  { algorithm, derivation, encoder, state }: Fitted,
  columnNames: readonly string[],
  classes: readonly string[],
): ReadableModel | null {
  const names = derivation ? derivedNames(derivation, columnNames, classes) : columnNames;
  const columns = encoder ? encodedNames(encoder, names) : names;
  return learnerById(algorithm).describe?.(state, { columns, classes }) ?? null;
}

/** For each text column that helps, the words that speak for each class. */
export function tellingWords({ derivation }: Fitted, classes: readonly string[]): ColumnWords[] {
  return wordsOf(derivation ?? [], classes);
}

/** A prediction of the split's test rows for each member of the learner's grid. */
export function predictGrid(
  context: FitContext,
  learner: Learner,
  split: Split,
  scaling: Scaling,
): Prediction[] {
  const { derivation, encoder, training, typed } = prepare(context, learner, split.train, scaling);
  const test = inputOf(encoder, derived(derivation, split.test));
  return context.stopwatch.time(
    () =>
      typed.predictGrid?.(training, test) ??
      (typed.grid ?? []).map((settings) => typed.predict(typed.fit(training, settings), test)),
  );
}
