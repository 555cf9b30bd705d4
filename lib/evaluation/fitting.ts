import { memoByIdentity, once } from '@/lib/core/memo';
import type { Learner, LearnerOf, Prediction, ReadableModel, Settings, Training } from '@/lib/learners/types';
import {
  encode,
  encodedNames,
  fitEncoder,
  withHeldOutShares,
  type Encoder,
  type Encoding,
  type Scaling,
} from '@/lib/features/encoding';
import { learnerById } from '@/lib/learners/registry';
import { gatherInts } from '@/lib/table/rows';
import type { Frame, Matrix, Problem } from '@/lib/table/types';
import type { Split } from './folds';
import { dealParts } from './parts';

/** Adds up the time of the work that it is handed. Encoding stays outside it. */
export class Stopwatch {
  seconds = 0;

  time<T>(work: () => T): T {
    const start = performance.now();
    const result = work();
    this.seconds += (performance.now() - start) / 1000;
    return result;
  }
}

/** A learner fitted with its encoding, so that it takes raw rows whatever its input. Plain data. */
export interface Fitted {
  readonly algorithm: string;
  readonly settings: Settings;
  readonly classCount: number;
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

function inputOf(encoder: Encoder | null, frame: Frame): Input {
  if (!encoder) return frame;
  const shared = frame.rows.length * encoder.outputs.length <= MOST_SHARED_CELLS;
  return shared ? sharedMatrices(encoder)(frame) : encode(encoder, frame);
}

/** The one place where raw and encoded learners part ways. */
function prepare({ problem, seed }: FitContext, learner: Learner, train: Frame, scaling: Scaling) {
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
        input: withHeldOutShares(encoder, train, inputOf(encoder, train) as Matrix, known),
        sources: encoder.outputs.map(({ source }) => source),
      }
    : { ...known, input: train };
  return { encoder, training, typed: learner as LearnerOf<Input> };
}

/** `settings` are the learner's own, and optionally `scaling`. */
export function fitLearner(context: FitContext, learner: Learner, train: Frame, settings: Settings): Fitted {
  const { scaling, ...own } = settings;
  const { encoder, training, typed } = prepare(
    context,
    learner,
    train,
    scaling === 'standard' ? scaling : 'min-max',
  );
  const state = context.stopwatch.time(() => typed.fit(training, own));
  return { algorithm: learner.id, settings, classCount: training.classCount, encoder, state };
}

/** The frame's columns have the training columns' types and levels, with the code `levels.length` for an unseen one. */
export function predictFitted(fitted: Fitted, frame: Frame, stopwatch = new Stopwatch()): Prediction {
  const learner = learnerById(fitted.algorithm) as LearnerOf<Input>;
  const input = inputOf(fitted.encoder, frame);
  return stopwatch.time(() => learner.predict(fitted.state, input));
}

export function describeFitted(
  { algorithm, encoder, state }: Fitted,
  columnNames: readonly string[],
  classes: readonly string[],
): ReadableModel | null {
  const columns = encoder ? encodedNames(encoder, columnNames) : columnNames;
  return learnerById(algorithm).describe?.(state, { columns, classes }) ?? null;
}

/** A prediction of the split's test rows for each member of the learner's grid. */
export function predictGrid(
  context: FitContext,
  learner: Learner,
  split: Split,
  scaling: Scaling,
): Prediction[] {
  const { encoder, training, typed } = prepare(context, learner, split.train, scaling);
  const test = inputOf(encoder, split.test);
  return context.stopwatch.time(
    () =>
      typed.predictGrid?.(training, test) ??
      (typed.grid ?? []).map((settings) => typed.predict(typed.fit(training, settings), test)),
  );
}
