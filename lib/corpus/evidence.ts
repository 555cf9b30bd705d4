import evidence from '@/corpus/evidence.json' with { type: 'json' };
import type { Evidence } from '@/lib/studies/evidence-types';

export function getEvidence(): Evidence {
  return evidence as Evidence;
}
