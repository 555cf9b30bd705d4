// The work on people's own corpora: computing an entry, and studying the recommenders on the whole.
import { ENGINE_VERSION } from '@/lib/analysis/version';
import { memoByIdentity } from '@/lib/core/memo';
import { sha256 } from '@/lib/corpus/files';
import { hashStudied } from '@/lib/corpus/learn';
import { currentRevisions } from '@/lib/corpus/task';
import type { CorpusSource } from '@/lib/recommend/types';
import { findEntryWork, saveEntry, takeOutdatedEntries } from '@/lib/store/corpus-entries';
import { endStudy } from '@/lib/store/corpus-studies';
import type { Client, OwnerId } from '@/lib/store/database';
import type { Design, StudyKind } from '@/lib/studies/evidence-types';
import { collectionOf, type Collection } from './collection';
import { failureOf, type JobContext } from './context';

interface EntryJob {
  datasetId: string;
  entryId: string;
  /** The second step. An entry counts from the first, which takes a fraction of the time. */
  tune?: boolean;
}

interface StudyJob {
  studyId: string;
  ownerId: OwnerId;
  version: string;
  source: CorpusSource;
  kind: StudyKind;
  design: Design;
}

export type OwnCorpusJob = EntryJob | StudyJob;

/** A sample's size is bounded, so this is only reached by a process that hangs. */
const LONGEST_SECONDS = 4 * 3600;

/** An entry that was finished under other revisions is brought up to date. */
export const REVISIONS = sha256(JSON.stringify([ENGINE_VERSION, currentRevisions()]));

const hashOf = memoByIdentity(hashStudied);

/** Changes with anything that a study reads, and not with names, tuned results or imports. */
export const studiedVersionOf = ({ shipped, datasets }: Collection) =>
  sha256(REVISIONS + shipped.hash + hashOf(datasets.mine));

/** Somebody waits for a study, and tuning can come last. */
const priorityOf = (job: OwnCorpusJob) => ('studyId' in job ? 2 : job.tune ? 0 : 1);

/** Sends the jobs that `change` gives, in its transaction. */
export async function withJobs(
  { database, queue }: JobContext,
  change: (tx: Client) => Promise<OwnCorpusJob[]>,
): Promise<void> {
  const jobs = await database.prisma.$transaction(async (tx) => {
    const placed = (await change(tx)).map((data) => ({
      lane: 'own-corpus' as const,
      priority: priorityOf(data),
      data,
    }));
    await queue.send(tx, placed);
    return placed;
  });
  queue.wake(jobs);
}

async function computeEntry(context: JobContext, job: EntryJob, signal: AbortSignal): Promise<void> {
  const { database, engine, log } = context;
  const { entryId: id, tune = false } = job;
  const work = await findEntryWork(database.prisma, id, REVISIONS);
  if (!work) return;
  // Whatever the analysis ran, an entry has every algorithm.
  const options = { ...work.options, algorithms: undefined, timeLimit: undefined };
  const outcome = await engine
    .withFile(
      work.file,
      (process, file) =>
        process.call(
          'recordOwnTable',
          { file, options, id, known: work.known, tune },
          signal,
          LONGEST_SECONDS,
        ),
      engine.large,
    )
    .then(
      (record) => ({ record, revisions: tune || record.metaFeatures.classes !== 2 ? REVISIONS : undefined }),
      (error) => {
        const { code, message } = failureOf(error, signal);
        log.warn({ analysisId: id, code, err: error }, 'corpus entry failed');
        return { error: message, revisions: REVISIONS };
      },
    );
  await withJobs(context, async (tx) =>
    (await saveEntry(tx, id, outcome)) && !outcome.revisions ? [{ ...job, tune: true }] : [],
  );
}

async function computeStudy(
  { database, engine }: JobContext,
  job: StudyJob,
  signal: AbortSignal,
): Promise<void> {
  const collection = await collectionOf(database, job.ownerId);
  if (studiedVersionOf(collection) !== job.version) return endStudy(database.prisma, job.studyId);
  const { kind, design } = job;
  const input = {
    kind,
    design,
    datasets: collection.datasets[job.source],
    calibrations: collection.shipped.calibrations,
  };
  const outcome = await engine.large
    .use(undefined, (process) => process.call('studyCorpus', input, signal))
    .then(
      (found) => ({ found }),
      (error) => ({ problem: failureOf(error, signal).message }),
    );
  await endStudy(database.prisma, job.studyId, outcome);
}

export function runOwnCorpusJob(context: JobContext, job: OwnCorpusJob, signal: AbortSignal): Promise<void> {
  return 'studyId' in job ? computeStudy(context, job, signal) : computeEntry(context, job, signal);
}

/** After an upgrade. Until its job is done, an entry counts with the results that it has. */
export function updateEntries(context: JobContext): Promise<void> {
  return withJobs(context, (tx) => takeOutdatedEntries(tx, REVISIONS));
}
