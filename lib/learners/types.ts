import type { Encoding } from '@/lib/features/encoding';
import type { Frame, Matrix } from '@/lib/table/types';

export type Settings = Readonly<Record<string, string | number | null>>;

export const PARTS = 5;

export interface Training<Input> {
  readonly input: Input;
  /** The class of each row of `input`, in its order. Some classes may not occur. */
  readonly labels: Int32Array;
  readonly classCount: number;
  readonly seed: number;
  /** A part for each row, from 0 to `PARTS - 1`, for checks on held-out rows. Groups and periods are not divided. */
  parts(): Int32Array;
  /** For each encoded column, the raw one that it comes from. */
  readonly sources?: readonly number[];
}

export interface Prediction {
  readonly labels: Int32Array;
  /** Row by row, `classCount` finite values a row; larger means likelier. */
  readonly scores: Float64Array;
  /** What the user should know about the fit, such as a solver that stopped at its iteration limit. */
  readonly warnings?: readonly string[];
}

/** Names for a readable model: one for each input column, and one for each class. */
export interface Names {
  readonly columns: readonly string[];
  readonly classes: readonly string[];
}

export interface Outcome {
  label: string;
  rows: number;
  errors: number;
}

export interface TreeBranch extends Outcome {
  /** The test that leads here, such as "petal width ≤ 0.6"; empty at the root. */
  condition: string;
  branches: TreeBranch[];
}

export type ReadableModel =
  | { kind: 'tree'; root: TreeBranch }
  | { kind: 'rules'; rules: (Outcome & { conditions: string[] })[] }
  | {
      kind: 'coefficients';
      columns: string[];
      classes: { label: string; intercept: number; weights: number[] }[];
    };

/** The size of one fit and its predictions. `columns` counts the learner's own input. */
export interface Shape {
  readonly trainingRows: number;
  readonly testRows: number;
  readonly columns: number;
  /** How many of the columns each stand for one level of a nominal column; none if absent. */
  readonly indicators?: number;
  readonly classes: number;
}

/** An algorithm as it is explained to users. */
export interface AlgorithmInfo {
  readonly id: string;
  readonly name: string;
  /** A sentence or two in plain words. */
  readonly explanation: string;
  readonly source: string;
  readonly paper: 'smith' | 'uddin' | null;
  /** What no search changes. For display only: `fit` does not read it. */
  readonly fixedSettings?: Settings;
}

/**
 * A `State` is what a model file stores: JSON's values, any number and typed arrays. It holds no view of a kernel's
 * memory, and its fields are a released format.
 */
export interface LearnerOf<Input, State = unknown> extends AlgorithmInfo {
  /** Raised whenever a change alters the predictions, so that corpus builds redo this algorithm. */
  readonly revision: number;
  readonly defaults: Settings;
  /** Absent where there is nothing to tune. Each candidate is complete, and the first is the default. */
  readonly grid?: readonly Settings[];
  /** Tuning also tries standardised columns. */
  readonly sensitiveToScale?: boolean;
  /** The scores are margins or log odds, not probabilities. */
  readonly givesMargins?: boolean;
  /** The state holds training rows, which whoever gets the model can read. */
  readonly holdsRows?: true;
  /** Its probabilities are the class shares of the few parts that it cuts the rows into, as a tree's are. */
  readonly answersByLeaf?: true;
  /** It reads a large input through `piecesOf`, and so never needs all of it at once. */
  readonly takesPieces?: true;
  /** Rough seconds on one current core, from the shape alone. It sizes samples and orders work. */
  cost(shape: Shape): number;
  /** How many 8-byte numbers a fit holds for each training row, where that is more than its columns. */
  heldWidth?(shape: Shape): number;
  /** `settings` is `defaults` or a member of `grid`. */
  fit(training: Training<Input>, settings: Settings): State;
  /** Leaves the state as it is. A row's answer does not depend on other rows. */
  predict(state: State, input: Input): Prediction;
  describe?(state: State, names: Names): ReadableModel;
  /** What `fit` and `predict` give for each member of `grid`, with work shared between them. */
  predictGrid?(training: Training<Input>, test: Input): Prediction[];
}

export type RawLearner<State = unknown> = LearnerOf<Frame, State> & { readonly input: 'raw' };
export type EncodedLearner<State = unknown> = LearnerOf<Matrix, State> & {
  readonly input: 'encoded';
  /** Without one, it gets the papers' encoding, scaled as its `scaling` setting says. */
  readonly encoding?: Encoding;
};
export type Learner = RawLearner | EncodedLearner;
