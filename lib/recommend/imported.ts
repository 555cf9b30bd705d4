// An imported algorithm's id holds its name, so it needs no registry and can meet no learner's id.
import type { AlgorithmInfo } from '@/lib/learners/types';
import type { CorpusDataset } from './types';

const PREFIX = 'imported:';

export const importedId = (name: string) => PREFIX + name;
export const isImported = (id: string) => id.startsWith(PREFIX);

export function importedInfo(id: string): AlgorithmInfo {
  return {
    id,
    name: `${id.slice(PREFIX.length)} (imported)`,
    explanation: 'Its scores were measured elsewhere and imported. WhichFit has not checked them.',
    source: 'Your import',
    paper: null,
  };
}

export function importedIn(corpus: readonly CorpusDataset[]): string[] {
  return [...new Set(corpus.flatMap(({ imported = {} }) => Object.keys(imported)))].sort();
}
