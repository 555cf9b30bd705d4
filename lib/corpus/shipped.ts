import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from '@/lib/core/memo';
import type { Knowledge } from '@/lib/recommend/knowledge';
import type { Evidence } from '@/lib/studies/evidence-types';
import { sha256 } from './files';
import { CORPUS_FILES, readEvidence, readKnowledge, shippedFolder } from './folder';

export interface ShippedCorpus extends Knowledge {
  evidence: Evidence;
}

export const loadShippedKnowledge = once(() => readKnowledge(shippedFolder()));

export function loadShippedCorpus(): ShippedCorpus {
  return { ...readKnowledge(shippedFolder()), evidence: readEvidence(shippedFolder()) };
}

export function shippedCorpusHash(): string {
  return sha256(Buffer.concat(CORPUS_FILES.map((file) => readFileSync(join(shippedFolder(), file)))));
}
