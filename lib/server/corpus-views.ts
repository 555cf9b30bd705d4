import type { CorpusSource } from '@/lib/recommend/types';

export const ENTRY_STATUSES = ['computing', 'updating', 'ready', 'failed'] as const;

/** An analysis in its owner's corpus. It counts once it is `updating`, which waits for tuned or newer results. */
export interface CorpusEntry {
  /** The analysis's id, and the entry's in the corpus. */
  id: string;
  datasetId: string;
  title: string;
  target: string;
  status: (typeof ENTRY_STATUSES)[number];
  error: string | null;
}

export interface CorpusImport {
  id: string;
  name: string;
  datasets: number;
}

export interface MyCorpus {
  source: CorpusSource;
  entries: CorpusEntry[];
  imports: CorpusImport[];
}
