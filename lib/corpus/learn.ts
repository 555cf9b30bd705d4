import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CORPUS_METRICS, type CorpusDataset } from '@/lib/recommend/types';
import { calibrate } from '@/lib/recommend/calibration';
import { sharedGround } from '@/lib/recommend/coverage';
import type { Evidence, Study } from '@/lib/studies/evidence-types';
import type { StoredCalibration } from '@/lib/recommend/knowledge';
import { ALGORITHM_SETS } from '@/lib/recommend/performance';
import { runStudy, type Design } from '@/lib/studies/study';
import { sha256, writeWhole } from './files';
import { parseLines } from './shipped';

const DESIGNS: Design[] = [
  ...CORPUS_METRICS.map((metric) => ({ algorithmSet: 'all', population: 'all', metric }) as const),
  { algorithmSet: 'smith', population: 'all', metric: 'accuracy' },
  { algorithmSet: 'uddin', population: 'all', metric: 'accuracy' },
  ...(['all', 'smith', 'uddin'] as const).map(
    (algorithmSet) => ({ algorithmSet, population: 'classic', metric: 'accuracy' }) as const,
  ),
];

/** Of the parts of the results that the studies read. */
export function hashStudied(corpus: readonly CorpusDataset[]): string {
  return sha256(
    JSON.stringify(
      corpus.map((each) => [
        each.family,
        each.tags,
        each.metaFeatures,
        each.results,
        each.trialSchedule,
        each.trials,
      ]),
    ),
  );
}

const oneALine = (items: unknown[]) => `[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]`;

/** Writes calibration.json and evidence.json beside the folder's results. */
export async function writeEvidence(folder: string, onStudy: (study: Study) => void): Promise<void> {
  const corpus = parseLines<CorpusDataset>(await readFile(join(folder, 'results.jsonl'), 'utf8'));
  const evidence: Evidence = { resultsHash: hashStudied(corpus), studies: [] };
  const stored: StoredCalibration[] = [];
  for (const design of DESIGNS) {
    const { algorithmSet, metric, population } = design;
    const { study, calibrations } = runStudy(corpus, design);
    evidence.studies.push(study);
    onStudy(study);
    const { datasets, algorithms } = sharedGround(corpus, ALGORITHM_SETS[algorithmSet]);
    if (population === 'all')
      stored.push({
        algorithmSet,
        metric,
        whole: calibrate(datasets, algorithms, metric),
        heldOut: calibrations,
      });
  }
  await writeWhole(join(folder, 'calibration.json'), `${oneALine(stored)}\n`);
  await writeWhole(
    join(folder, 'evidence.json'),
    `{"resultsHash":"${evidence.resultsHash}","studies":${oneALine(evidence.studies)}}\n`,
  );
}
