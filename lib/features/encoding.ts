// Turns a frame's columns into finite numbers, for the learners that need them.
import type { CategoryColumn, Column, Frame, Matrix } from '@/lib/table/types';
import { fillHeldOutShares } from './level-shares';
import { fill, nameOf, type Output } from './outputs';
import { minMaxOutputs, minMaxWidth, standardOutputs, type TrainingRows } from './papers';
import { smoothOutputs, smoothWidth } from './smooth';

interface Method {
  outputsOf(column: Column, training: TrainingRows): Output[];
  /** About the most outputs that a column can get. */
  widthOf(column: Column, classCount: number): number;
}

const ENCODINGS = {
  'min-max': { outputsOf: minMaxOutputs, widthOf: minMaxWidth },
  standard: { outputsOf: standardOutputs, widthOf: minMaxWidth },
  smooth: { outputsOf: smoothOutputs, widthOf: smoothWidth },
} satisfies Record<string, Method>;

export type Encoding = keyof typeof ENCODINGS;

/** The two forms of the papers' encoding, between which tuning chooses. */
export type Scaling = 'min-max' | 'standard';

/** Plain data: the encoded columns, each with the place of its source column. */
export interface Encoder {
  readonly outputs: readonly (Output & { readonly source: number })[];
}

/** Learns every statistic from `training` alone. `labels` has the class of each of its rows, in their order. */
export function fitEncoder(
  { columns, rows }: Frame,
  labels: Int32Array,
  classCount: number,
  encoding: Encoding = 'min-max',
): Encoder {
  const training = { rows, labels, classCount, scratch: new Float64Array(rows.length) };
  const { outputsOf }: Method = ENCODINGS[encoding];
  return {
    outputs: columns.flatMap((column, source) =>
      outputsOf(column, training).map((output) => ({ source, ...output })),
    ),
  };
}

/** The frame's columns must match the training frame's in order, type and levels. */
export function encode({ outputs }: Encoder, frame: Frame): Matrix {
  const { length } = frame.rows;
  const cells = new Float64Array(length * outputs.length);
  const columns = outputs.map((output, j) => {
    const values = cells.subarray(j * length, (j + 1) * length);
    fill(output, frame.columns[output.source], frame.rows, values);
    return values;
  });
  return { rows: length, columns };
}

/** The training rows as they are learned from: `encoded`, but with class shares that the other `parts` give. */
export function withHeldOutShares(
  { outputs }: Encoder,
  { columns, rows }: Frame,
  encoded: Matrix,
  known: { labels: Int32Array; parts(): Int32Array },
): Matrix {
  const heldOut = outputs.map((output, j) => {
    if (output.kind !== 'lookup' || output.label === undefined) return encoded.columns[j];
    const values = new Float64Array(rows.length);
    const training = { rows, labels: known.labels, parts: known.parts() };
    fillHeldOutShares(columns[output.source] as CategoryColumn, output.label, training, values);
    return values;
  });
  return heldOut.some((values, j) => values !== encoded.columns[j])
    ? { ...encoded, columns: heldOut }
    : encoded;
}

/** One for each encoded column. */
export function encodedNames({ outputs }: Encoder, columnNames: readonly string[]): string[] {
  return outputs.map((output) => nameOf(output, columnNames[output.source]));
}

export function encodedWidth(
  columns: readonly Column[],
  classCount: number,
  encoding: Encoding = 'min-max',
): number {
  return columns.reduce((width, column) => width + ENCODINGS[encoding].widthOf(column, classCount), 0);
}
