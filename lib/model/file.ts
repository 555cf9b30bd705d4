// A model's file: a line that names the format, then the model as gzipped MessagePack. Reading one runs no code from it.
import { gunzipSync, gzipSync } from 'node:zlib';
import { InputError } from '@/lib/core/errors';
import { pack, unpack } from '@/lib/core/plain-data';
import { LEARNERS } from '@/lib/learners/registry';
import { MODEL_SIGNATURE } from './signature';
import type { Model } from './types';

/** Raised whenever an earlier release would misread a file. Every released format must still be read. */
const FORMAT = 1;
const FIRST_LINE = new RegExp(`^${MODEL_SIGNATURE}, format (\\d{1,6})\\n`);
const MOST_BYTES = 2 ** 31 - 1;

export function encodeModel(model: Model): Uint8Array {
  return Buffer.concat([
    Buffer.from(`${MODEL_SIGNATURE}, format ${FORMAT}\n`),
    gzipSync(pack(model), { level: 1 }),
  ]);
}

const isListOf = (type: string, value: unknown) =>
  Array.isArray(value) && value.every((item) => typeof item === type);

/** Gzip's checksum has shown that the bytes are as they were written; this shows that they are a model's. */
function algorithmsOf({ summary, intake, predictor, known }: Model): string[] {
  const { name, target, table, classes, columns, shares, members, promise, curve, engineVersion } = summary;
  const isWhole =
    isListOf('string', [
      name,
      target,
      table.name,
      engineVersion,
      curve.positiveClass,
      ...classes,
      ...columns,
    ]) &&
    isListOf('number', [table.rows, promise.score, ...shares]) &&
    isListOf('object', [...members, ...curve.points, ...intake.columns]) &&
    classes.includes(curve.positiveClass);
  if (!isWhole) throw new TypeError('Not a model');
  return [...predictor.members, ...(known?.members ?? [])].map(({ fitted }) => fitted.algorithm);
}

function newer(): InputError {
  return new InputError(
    'newer-model',
    'This model was saved by a newer release of WhichFit. Upgrade to use it.',
  );
}

function damaged(): InputError {
  return new InputError(
    'damaged-model',
    'This model file is damaged or cut short. Copy or download it again, as a binary file.',
  );
}

export function decodeModel(bytes: Uint8Array): Model {
  const start = Buffer.from(bytes.subarray(0, 40)).toString('latin1');
  const [line, format] = FIRST_LINE.exec(start) ?? [];
  if (!line) {
    if (start.startsWith(MODEL_SIGNATURE)) throw damaged();
    throw new InputError(
      'not-a-model',
      'This is not a WhichFit model file. Such a file is saved by "train", or downloaded from an analysis.',
    );
  }
  if (Number(format) > FORMAT) throw newer();
  let [model, algorithms]: [Model?, string[]?] = [];
  try {
    model = unpack(gunzipSync(bytes.subarray(line.length), { maxOutputLength: MOST_BYTES })) as Model;
    algorithms = algorithmsOf(model);
  } catch {
    throw damaged();
  }
  if (!algorithms.every((algorithm) => LEARNERS.some(({ id }) => id === algorithm))) throw newer();
  return model;
}
