import { createRandom } from '@/lib/core/random';
import { MEASURES } from '@/lib/measures/registry';
import { ALGORITHM_SETS } from '@/lib/recommend/performance';
import type { CorpusDataset, CorpusScores } from '@/lib/recommend/types';

export function scoresAt(accuracy: number, seconds = 1): CorpusScores {
  return { accuracy, balancedAccuracy: accuracy / 2, macroF1: accuracy, auc: accuracy, seconds };
}

export function madeUpDataset(id: string, fields: Partial<CorpusDataset> = {}): CorpusDataset {
  const source = { url: `https://example.org/${id}.csv`, origin: null, licence: null, tags: [] };
  const table = { target: 'class', group: null, rows: 100, rowsUsed: 100, fingerprint: [] };
  const findings = { metaFeatures: {}, metaFeatureNotes: {}, results: {}, tuned: {}, trials: {} };
  const trialSchedule = { rows: 100, balance: 1, rounds: [] };
  return { id, title: id, family: id, ...source, ...table, ...findings, trialSchedule, ...fields };
}

/** Two-class datasets in families of two, with random measures that keep the identities of real ones. */
export function madeUpCorpus(
  size: number,
  effect: (features: Record<string, number>, algorithm: string) => number = () => 0,
): CorpusDataset[] {
  const random = createRandom(1, 'made-up corpus');
  return Array.from({ length: size }, (_, index) => {
    const features = Object.fromEntries(MEASURES.map(({ id }) => [id, random.fraction()]));
    features.classes = 2;
    features.continuousPct = 100 - features.discretePct;
    features.maxClassPct = 100 / (1 + features.classRatio);
    features.minClassPct = 100 - features.maxClassPct;
    const results = ALGORITHM_SETS.all.map((id) => [
      id,
      scoresAt(0.7 + effect(features, id) + 0.01 * random.normal()),
    ]);
    return madeUpDataset(`d${String(index).padStart(3, '0')}`, {
      family: `f${index >> 1}`,
      metaFeatures: { ...features, cancor2: null },
      results: Object.fromEntries(results),
    });
  });
}
