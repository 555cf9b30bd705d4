// Which corpus files the measured check gives other folds, and what it costs. No algorithm is run.
// By default the files are raw, with only the target chosen. With --as-built they get the corpus build's options.
import { join } from 'node:path';
import { packageRoot } from '@/lib/core/package-root';
import { quantile } from '@/lib/core/statistics';
import { formatPercent } from '@/lib/core/wording';
import { readManifest } from '@/lib/corpus/manifest';
import { ignoredColumns } from '@/lib/corpus/prepare';
import { defaultMetric } from '@/lib/evaluation/decision';
import { settleTask } from '@/lib/holdout';
import { alternativesOf } from '@/lib/holdout/alternatives';
import { narrowed, runTrial, trialRows } from '@/lib/holdout/trial';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import { prepareTask } from '@/lib/roles/task';
import { takeRows } from '@/lib/table/rows';
import { markdownTable } from '../support/markdown';
import { SHARED } from '../support/reference';

function timed<Value>(work: () => Value): [Value, number] {
  const start = process.cpuUsage();
  const value = work();
  return [value, process.cpuUsage(start).user / 1e6];
}

const asBuilt = process.argv.includes('--as-built');
const changed: string[][] = [];
const costs: number[] = [];
const marks: boolean[] = [];
for (const entry of await readManifest(join(packageRoot(), 'corpus/manifest.json'))) {
  const table = await readTable(fileSource(join(SHARED, 'corpus', entry.file)), { missing: entry.missing });
  const group = entry.group ?? undefined;
  const ignore = ignoredColumns(entry, table).filter((name) => name !== group);
  const options = { target: entry.target.trim(), ...(asBuilt && { group, ignore }) };
  const [, unchecked] = timed(() => prepareTask(table, options));
  const [task, settling] = timed(() => settleTask(table, options));
  const [{ alternatives }, measuring] = timed(() =>
    alternativesOf(task, { metric: defaultMetric(task.problem), seed: 1 }),
  );
  costs.push(Math.max(0, settling - unchecked) + measuring);

  const { subject, twins, time } = task.holdout;
  if (group) marks.push(subject?.column === group);
  const found = [
    subject?.basis === 'measured' && `subject ${subject.column}`,
    twins && 'twins',
    time && `time ${time.column}`,
  ].filter(Boolean);
  if (found.length === 0) continue;
  const cautious = runTrial(takeRows(narrowed(task), trialRows(task.problem)));
  const others = alternatives.map(({ score }) => formatPercent(score, 0));
  changed.push([entry.id, found.join(', '), formatPercent(cautious?.score, 0), others.join(', ')]);
}

console.log(markdownTable(['File', 'Found', 'Quick forest', 'Alternatives'], changed));
console.log(`Folds changed in ${changed.length} of ${costs.length} files.`);
console.log(`Group marks found: ${marks.filter(Boolean).length} of ${marks.length}`);
costs.sort((a, b) => a - b);
const [median, ninth, most] = [0.5, 0.9, 1].map((share) => quantile(costs, share).toFixed(3));
console.log(`CPU seconds: ${median} at the median, ${ninth} at the ninth decile, ${most} at most.`);
