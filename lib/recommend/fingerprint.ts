// Recognises a corpus table whatever the order of its rows and the order and names of its columns.
import { deriveSeed } from '@/lib/core/random';
import { isNumberColumn, type Column, type Problem } from '@/lib/table/types';
import type { CorpusDataset } from './types';

const KEPT_COLUMNS = 8;

export function mix(word: number): number {
  const spread = Math.imul(word ^ (word >>> 15), 0x2c1b3c6d);
  return Math.imul(spread ^ (spread >>> 12), 0x297a2d39);
}

/** Single precision survives saving with fewer digits. A missing number is 0. */
export function hashCells(column: Column): Int32Array {
  if (!isNumberColumn(column)) {
    const { codes, levels } = column;
    const hashes = Int32Array.from([0, ...levels.map((level) => deriveSeed(0, level.toLowerCase()))]);
    const cells = new Int32Array(codes.length);
    for (let row = 0; row < codes.length; row++) cells[row] = mix(mix(hashes[codes[row] + 1]) + 1);
    return cells;
  }
  const { values } = column;
  const cells = new Int32Array(new Float32Array(values).buffer);
  for (let row = 0; row < cells.length; row++)
    cells[row] = Number.isNaN(values[row]) ? 0 : mix(mix(cells[row]) + 1);
  return cells;
}

/** No order of the cells changes it. */
export function sumOfHashes(hashes: Int32Array): number {
  let total = 0;
  for (let i = 0; i < hashes.length; i++) total = (total + hashes[i]) | 0;
  return total >>> 0;
}

const hashColumn = (column: Column) => sumOfHashes(hashCells(column)).toString(36);

export function fingerprintOf(problem: Problem): string[] {
  return [...new Set(problem.predictors.map(hashColumn))].sort().slice(0, KEPT_COLUMNS);
}

/** The corpus dataset that has the same number of rows and most of its recorded columns in common with the problem. */
export function findInCorpus(problem: Problem, corpus: readonly CorpusDataset[]): CorpusDataset | null {
  const sameSize = corpus.filter((dataset) => dataset.rows === problem.rows);
  if (sameSize.length === 0) return null;
  const own = new Set(problem.predictors.map(hashColumn));
  const overlap = ({ fingerprint }: CorpusDataset) =>
    fingerprint.filter((hash) => own.has(hash)).length / fingerprint.length;
  return (
    sameSize.filter((dataset) => overlap(dataset) > 0.5).sort((a, b) => overlap(b) - overlap(a))[0] ?? null
  );
}
