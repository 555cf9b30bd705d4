// Which corpus files the measured check gives other folds, and what it costs. No algorithm is run.
// By default the files are raw, with only the target chosen. With --as-built they get the corpus build's options.
// --large times it on a million rows instead.
import { join } from 'node:path';
import { forgetMemos } from '@/lib/core/memo';
import { packageRoot } from '@/lib/core/package-root';
import { quantile } from '@/lib/core/statistics';
import { formatPercent } from '@/lib/core/wording';
import { readManifest } from '@/lib/corpus/manifest';
import { ignoredColumns } from '@/lib/corpus/prepare';
import { defaultMetric } from '@/lib/evaluation/decision';
import { settleTask } from '@/lib/holdout';
import { alternativesOf } from '@/lib/holdout/alternatives';
import { LOOKUPS, narrowed, runTrial, trialRows } from '@/lib/holdout/trial';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import { prepareTask } from '@/lib/roles/task';
import type { TaskOptions } from '@/lib/roles/types';
import { takeRows } from '@/lib/table/rows';
import type { Table } from '@/lib/table/types';
import { markdownTable } from '../support/markdown';
import { SHARED } from '../support/reference';
import { largeTable, PLANTED } from './large';

function timed<Value>(work: () => Value): [Value, number] {
  const start = process.cpuUsage();
  const value = work();
  return [value, process.cpuUsage(start).user / 1e6];
}

/** The cost is what the check adds to settling the roles without it. */
function check(table: Table, options: TaskOptions) {
  const [, unchecked] = timed(() => prepareTask(table, options));
  forgetMemos();
  const [task, settling] = timed(() => settleTask(table, options));
  const run = { metric: defaultMetric(task.problem), seed: 1 };
  const [{ alternatives }, measuring] = timed(() => alternativesOf(task, run));
  const { subject, twins, time } = task.holdout;
  const found = [
    subject?.basis === 'measured' && `subject ${subject.column}`,
    twins && 'twins',
    time && `time ${time.column}`,
  ];
  return {
    task,
    alternatives,
    found: found.filter(Boolean).join(', '),
    seconds: Math.max(0, settling - unchecked) + measuring,
  };
}

async function checkCorpus(asBuilt: boolean) {
  const changed: string[][] = [];
  const costs: number[] = [];
  const marks: boolean[] = [];
  for (const entry of await readManifest(join(packageRoot(), 'corpus/manifest.json'))) {
    const table = await readTable(fileSource(join(SHARED, 'corpus', entry.file)), { missing: entry.missing });
    const group = entry.group ?? undefined;
    const ignore = ignoredColumns(entry, table).filter((name) => name !== group);
    const { task, alternatives, found, seconds } = check(table, {
      target: entry.target.trim(),
      ...(asBuilt && { group, ignore }),
    });
    costs.push(seconds);
    if (group) marks.push(task.holdout.subject?.column === group);
    if (!found) continue;
    const cautious = runTrial(takeRows(narrowed(task), trialRows(task.problem)), { learners: LOOKUPS });
    const others = alternatives.map(({ score }) => formatPercent(score, 0));
    changed.push([entry.id, found, formatPercent(cautious?.score, 0), others.join(', ')]);
  }
  console.log(markdownTable(['File', 'Found', 'Quick model', 'Alternatives'], changed));
  console.log(`Folds changed in ${changed.length} of ${costs.length} files.`);
  console.log(`Group marks found: ${marks.filter(Boolean).length} of ${marks.length}`);
  costs.sort((a, b) => a - b);
  const [median, ninth, most] = [0.5, 0.9, 1].map((share) => quantile(costs, share).toFixed(3));
  console.log(`CPU seconds: ${median} at the median, ${ninth} at the ninth decile, ${most} at most.`);
}

if (process.argv.includes('--large')) {
  const rows = PLANTED.map((planted) => {
    const { found, seconds } = check(largeTable(planted), {});
    return [planted, found, seconds.toFixed(2)];
  });
  console.log(markdownTable(['Planted', 'Found', 'CPU seconds'], rows));
} else await checkCorpus(process.argv.includes('--as-built'));
