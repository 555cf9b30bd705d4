// Reads a corpus folder: the shipped one, or a user's.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@/lib/core/errors';
import { packageRoot } from '@/lib/core/package-root';
import type { Knowledge } from '@/lib/recommend/knowledge';
import type { Evidence } from '@/lib/studies/evidence-types';
import type { CorpusRecord } from './task';

export const CORPUS_FILES = ['manifest.json', 'calibration.json', 'evidence.json', 'results.jsonl'] as const;

export const shippedFolder = () => join(packageRoot(), 'corpus');

export function parseLines<Line>(text: string): Line[] {
  return text.split('\n').flatMap((line) => (line.trim() ? [JSON.parse(line) as Line] : []));
}

function readIn<Content>(
  folder: string,
  file: (typeof CORPUS_FILES)[number],
  parse: (text: string) => Content,
) {
  const path = join(folder, file);
  if (!existsSync(path)) throw new InputError('no-corpus', `${folder} is not a corpus: it has no ${file}.`);
  try {
    return parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw error instanceof SyntaxError
      ? new InputError('bad-corpus', `${path} is damaged: ${error.message}`)
      : error;
  }
}

export const readResults = (folder: string) => readIn(folder, 'results.jsonl', parseLines<CorpusRecord>);

/** A folder that was never calibrated takes the shipped calibration. */
export function readKnowledge(folder: string): Knowledge {
  const calibrated = existsSync(join(folder, 'calibration.json')) ? folder : shippedFolder();
  return { datasets: readResults(folder), calibrations: readIn(calibrated, 'calibration.json', JSON.parse) };
}

export const readEvidence = (folder: string): Evidence => readIn(folder, 'evidence.json', JSON.parse);
