import { join } from 'node:path';
import { learnersOf } from '@/lib/analysis/candidates';
import { describeAnalysis, type Analysis } from '@/lib/analysis/pipeline';
import { EVALUATION_REVISION } from '@/lib/evaluation/cross-validation';
import { LEARNERS } from '@/lib/learners/registry';
import { MEASURES } from '@/lib/measures/registry';
import { fingerprintOf } from '@/lib/recommend/fingerprint';
import { planTrials, recordTrials, TRIALS_REVISION } from '@/lib/recommend/trials';
import type { CorpusDataset } from '@/lib/recommend/types';
import { obtainFile } from './files';
import type { ManifestEntry } from './manifest';
import { prepareEntry, stampOf } from './prepare';
import { answer, readAnswers, scoreAnswers, writeAnswers } from './scoring';

/** A dataset's line in the results, with what it was computed from. */
export interface CorpusRecord extends CorpusDataset {
  stamps: { table: string; evaluation: number; trials: number; learners: Record<string, number> };
}

export interface Recording {
  /** A folder that keeps out-of-fold answers. */
  cache?: string;
  /** The dataset's last results: what still holds in them is kept. */
  known?: CorpusRecord;
  /** Compute missing tuned results too. */
  tune: boolean;
}

/** Plain data, so that it can go to a thread or through a queue. */
export interface CorpusTask extends Recording {
  entry: ManifestEntry;
  /** A local copy of the corpus. Without it, files are downloaded into the cache. */
  from?: string;
  cache: string;
}

export function currentRevisions(): Omit<CorpusRecord['stamps'], 'table'> {
  const learners = Object.fromEntries(LEARNERS.map(({ id, revision }) => [id, revision]));
  return { evaluation: EVALUATION_REVISION, trials: TRIALS_REVISION, learners };
}

export async function runCorpusTask({ entry, from, ...recording }: CorpusTask): Promise<CorpusRecord> {
  const { id, title, family, url, origin, licence, tags } = entry;
  const prepared = await prepareEntry(entry, await obtainFile(entry, { from, cache: recording.cache }));
  return recordOf({ id, title, family, url, origin, licence, tags }, prepared, recording);
}

export async function recordOf(
  facts: Pick<CorpusDataset, 'id' | 'title' | 'family' | 'url' | 'origin' | 'licence' | 'tags'>,
  { whole, sample }: { whole: Analysis; sample: Analysis },
  { cache, known, tune }: Recording,
): Promise<CorpusRecord> {
  const { problem, dataset } = whole.task;
  const stamps = { table: stampOf(sample), ...currentRevisions() };
  // Measures take milliseconds, so they are always fresh.
  const { metaFeatures, metaFeatureNotes } = describeAnalysis(whole);
  const trials = planTrials(sample.task.problem, sample.seed);
  const record: CorpusRecord = {
    ...facts,
    target: dataset.target,
    group: dataset.columns.find((column) => column.role === 'group')?.name ?? null,
    rows: problem.rows,
    rowsUsed: sample.task.problem.rows,
    fingerprint: fingerprintOf(problem),
    metaFeatures: Object.fromEntries(
      MEASURES.map(({ id }) => [id, metaFeatures[id] && Number(metaFeatures[id].toPrecision(7))]),
    ),
    metaFeatureNotes,
    results: {},
    tuned: {},
    trialSchedule: trials.schedule,
    trials: {},
    stamps,
  };

  const sameTable = known?.stamps?.table === stamps.table && known.stamps.evaluation === stamps.evaluation;
  for (const learner of learnersOf(whole.options)) {
    const algorithm = learner.id;
    const valid = sameTable && known.stamps.learners[algorithm] === learner.revision ? known : undefined;
    const stamp = `${stamps.table}/${stamps.evaluation}/${learner.revision}`;
    const parts =
      learner.grid && problem.classes.length === 2 ? (['results', 'tuned'] as const) : (['results'] as const);
    for (const part of parts) {
      const path = cache && join(cache, 'answers', facts.id, `${algorithm}.${part}`);
      let answers = path ? await readAnswers(path, stamp) : null;
      if (!answers && !valid?.[part][algorithm] && (tune || part === 'results')) {
        answers = await answer(sample, { algorithm, tuned: part === 'tuned' }, stamp);
        if (path) await writeAnswers(path, answers);
      }
      const scores = answers ? scoreAnswers(sample, answers) : valid?.[part][algorithm];
      if (scores) record[part][algorithm] = scores;
    }
    record.trials[algorithm] =
      (valid?.stamps.trials === stamps.trials && valid.trials[algorithm]) || recordTrials(trials, learner);
  }
  return record;
}
