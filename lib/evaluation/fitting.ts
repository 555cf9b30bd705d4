import { memoByIdentity } from '@/lib/core/memo';
import type { Learner, LearnerOf, Prediction, ReadableModel, Settings, Training } from '@/lib/learners/types';
import { fitEncoder, type Scaling } from '@/lib/features/encoding';
import { gatherInts } from '@/lib/table/rows';
import type { Frame, Matrix, Problem } from '@/lib/table/types';
import type { Split } from './folds';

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

/** A learner fitted with its encoding, so that it takes raw rows whatever its input. */
export interface Fitted {
  predict(frame: Frame): Prediction;
  describe(): ReadableModel | null;
}

export interface FitContext {
  problem: Problem;
  seed: number;
  stopwatch: Stopwatch;
}

/** How frames become a learner's input. */
interface Adapter<Input> {
  names: readonly string[];
  convert(frame: Frame): Input;
}

/** A fold's encoding is kept, and shared by all algorithms, up to this many cells. */
const MOST_SHARED_CELLS = 1_000_000;
const sharedEncodings = memoByIdentity<Frame, Map<Scaling, Adapter<Matrix>>>(() => new Map());

function encodingOf(problem: Problem, train: Frame, labels: Int32Array, scaling: Scaling): Adapter<Matrix> {
  const shared = sharedEncodings(train).get(scaling);
  if (shared) return shared;
  const { names, encode } = fitEncoder(train, labels, problem.classes.length, scaling);
  if (train.rows.length * names.length > MOST_SHARED_CELLS) return { names, convert: encode };
  const encoding = { names, convert: memoByIdentity(encode) };
  sharedEncodings(train).set(scaling, encoding);
  return encoding;
}

/** The one place where raw and encoded learners part ways. */
function withInput<Result>(
  { problem, seed }: FitContext,
  learner: Learner,
  train: Frame,
  scaling: Scaling,
  work: <Input>(learner: LearnerOf<Input>, training: Training<Input>, adapter: Adapter<Input>) => Result,
): Result {
  const labels = gatherInts(problem.labels, train.rows);
  const training = { labels, classCount: problem.classes.length, seed };
  if (learner.input === 'raw') {
    const names = train.columns.map((column) => column.name);
    return work(learner, { ...training, input: train }, { names, convert: (frame) => frame });
  }
  const encoding = encodingOf(problem, train, labels, scaling);
  return work(learner, { ...training, input: encoding.convert(train) }, encoding);
}

/** `settings` are the learner's own, and optionally `scaling`. */
export function fitLearner(context: FitContext, learner: Learner, train: Frame, settings: Settings): Fitted {
  const { scaling, ...own } = settings;
  const { stopwatch, problem } = context;
  return withInput(
    context,
    learner,
    train,
    scaling === 'standard' ? scaling : 'min-max',
    (typed, training, adapter) => {
      const model = stopwatch.time(() => typed.fit(training, own));
      return {
        predict(frame: Frame) {
          const input = adapter.convert(frame);
          return stopwatch.time(() => model.predict(input));
        },
        describe: () => model.describe?.({ columns: adapter.names, classes: problem.classes }) ?? null,
      };
    },
  );
}

/** A prediction of the split's test rows for each member of the learner's grid. */
export function predictGrid(
  context: FitContext,
  learner: Learner,
  split: Split,
  scaling: Scaling,
): Prediction[] {
  return withInput(context, learner, split.train, scaling, (typed, training, adapter) => {
    const test = adapter.convert(split.test);
    return context.stopwatch.time(
      () =>
        typed.predictGrid?.(training, test) ??
        (typed.grid ?? []).map((settings) => typed.fit(training, settings).predict(test)),
    );
  });
}
