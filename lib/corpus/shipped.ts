import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from '@/lib/core/memo';
import { packageRoot } from '@/lib/core/package-root';
import type { Knowledge } from '@/lib/recommend/knowledge';
import type { CorpusDataset } from '@/lib/recommend/types';
import { sha256 } from './files';

export function shippedPath(file: 'manifest.json' | 'results.jsonl' | 'calibration.json'): string {
  return join(packageRoot(), 'corpus', file);
}

export function parseLines<Line>(text: string): Line[] {
  return text.split('\n').flatMap((line) => (line ? [JSON.parse(line) as Line] : []));
}

export const loadShippedCorpus = once(() =>
  parseLines<CorpusDataset>(readFileSync(shippedPath('results.jsonl'), 'utf8')),
);

export function shippedCorpusHash(): string {
  return sha256(readFileSync(shippedPath('results.jsonl')));
}

export const loadShippedKnowledge = once((): Knowledge => ({
  datasets: loadShippedCorpus(),
  calibrations: JSON.parse(readFileSync(shippedPath('calibration.json'), 'utf8')),
}));
