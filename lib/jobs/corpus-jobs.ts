import { setTimeout as sleep } from 'node:timers/promises';
import type { CorpusRecord, CorpusTask } from '@/lib/corpus/task';
import { outageOf } from '@/lib/store/outage';
import { failureOf, type JobContext } from './context';
import type { Queue } from './queue';

/** Tasks and outcomes travel as JSON text: jsonb would reorder their keys, and so the results file. */
interface Envelope {
  json: string;
}

type Outcome = { record: CorpusRecord } | { failure: string };

const POLL_MS = 1000;
const LONGEST_TASK_SECONDS = 86_400;

export function takeCorpusJobs({ queue, engine, log }: JobContext, jobs: number): Promise<void> {
  return queue.work<Envelope>('corpus', jobs, async ({ data, signal }): Promise<Envelope> => {
    const task: CorpusTask = JSON.parse(data.json);
    log.debug({ corpusDataset: task.entry.id }, 'corpus job started');
    const outcome: Outcome = await engine.large
      .use(undefined, (process) => process.call('buildCorpusEntry', task, signal, LONGEST_TASK_SECONDS))
      .then(
        (record) => ({ record }),
        (error) => ({ failure: failureOf(error, signal).message }),
      );
    return { json: JSON.stringify(outcome) };
  });
}

/** Has whichever worker is free compute one dataset, and waits for it through outages and dead workers. */
export async function runCorpusTaskOnQueue({ boss }: Queue, task: CorpusTask): Promise<CorpusRecord> {
  const id = await boss.send('corpus', { json: JSON.stringify(task) } satisfies Envelope);
  while (id) {
    await sleep(POLL_MS);
    const jobs = await boss
      .findJobs('corpus', { id })
      .catch((error) => (outageOf(error) ? null : Promise.reject(error)));
    if (!jobs) continue;
    const [job] = jobs;
    if (!job || job.state === 'failed' || job.state === 'cancelled') break;
    if (job.state !== 'completed') continue;
    const outcome: Outcome = JSON.parse((job.output as Envelope).json);
    if ('failure' in outcome) throw new Error(outcome.failure);
    return outcome.record;
  }
  throw new Error('Its job was taken out of the queue.');
}
