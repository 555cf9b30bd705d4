import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { InputError, messageOf } from '@/lib/core/errors';
import { decodeModel, encodeModel } from '@/lib/model/file';
import type { Model } from '@/lib/model/types';
import { unreadable } from '@/lib/read/source';

export async function readModel(path: string): Promise<Model> {
  return decodeModel(await readFile(path).catch((error) => Promise.reject(unreadable(path, error))));
}

/** An earlier model at the path stays whole unless the new one is. */
export async function writeModel(path: string, model: Model): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await writeFile(partial, encodeModel(model), { flush: true });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw new InputError('unwritable-file', `Cannot write ${path}: ${messageOf(error)}`);
  }
}
