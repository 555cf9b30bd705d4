import { join } from 'node:path';
import { InputError } from '@/lib/core/errors';
import { calibrate } from '@/lib/recommend/calibration';
import type { StoredCalibration } from '@/lib/recommend/knowledge';
import type { CorpusDataset } from '@/lib/recommend/types';
import { STUDIED } from '@/lib/studies/designs';
import { groundOf } from '@/lib/studies/ground';
import type { Evidence, Replication, Study } from '@/lib/studies/evidence-types';
import { replicate } from '@/lib/studies/replication/replicate';
import { runStudy } from '@/lib/studies/study';
import { sha256, writeWhole } from './files';
import { readResults } from './folder';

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

interface Listener {
  onStudy(study: Study): void;
  onReplication(replication: Replication): void;
  onSkipped(reason: string): void;
}

/** Writes calibration.json and evidence.json beside the folder's results. */
export async function writeEvidence(folder: string, listener: Listener): Promise<void> {
  const corpus = readResults(folder);
  // The widest study must be possible. Any other may lack its datasets or its algorithms.
  groundOf(corpus, STUDIED[0]);
  const possible = STUDIED.filter((design) => {
    try {
      return groundOf(corpus, design);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      listener.onSkipped(
        `Not studied: ${design.algorithmSet} algorithms on ${design.population} datasets. ${error.message}`,
      );
    }
  });

  const { studies, replications }: Omit<Evidence, 'resultsHash'> = { studies: [], replications: [] };
  const stored: StoredCalibration[] = [];
  for (const design of possible) {
    const { algorithmSet, metric, population } = design;
    const { study, calibrations } = runStudy(corpus, design);
    studies.push(study);
    listener.onStudy(study);
    if (population !== 'all') continue;
    const { datasets, algorithms } = groundOf(corpus, design);
    stored.push({
      algorithmSet,
      metric,
      whole: calibrate(datasets, algorithms, metric),
      heldOut: calibrations,
    });
  }
  for (const design of possible.filter(({ metric }) => metric === 'accuracy')) {
    const replication = replicate(corpus, design);
    replications.push(replication);
    listener.onReplication(replication);
  }
  await writeWhole(join(folder, 'calibration.json'), `${oneALine(stored)}\n`);
  await writeWhole(
    join(folder, 'evidence.json'),
    `{"resultsHash":"${hashStudied(corpus)}","studies":${oneALine(studies)},"replications":${oneALine(replications)}}\n`,
  );
}
