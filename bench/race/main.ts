// What racing loses: on the largest corpus tables, its verdict beside that of running every algorithm on all the rows.
import { candidatesOf, isSameCandidate } from '@/lib/analysis/candidates';
import { drive, thisThread } from '@/lib/analysis/driver';
import { experimentOf, overviewOf, prepareAnalysis, workOf, type Analysis } from '@/lib/analysis/pipeline';
import type { Candidate } from '@/lib/analysis/report';
import { concludeFrom } from '@/lib/analysis/verdict';
import { mean } from '@/lib/core/statistics';
import { ignoredColumns } from '@/lib/corpus/prepare';
import { layCourse } from '@/lib/evaluation/course';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import { markdownTable } from '../support/markdown';
import { readManifest } from '../support/reference';

const TABLES = 16;
/** These tables are small enough for most algorithms to go on anyway, so their rounds are priced as a larger one's. */
const DEARER = 100;

async function verdictOf(analysis: Analysis) {
  const work = workOf(analysis, candidatesOf(analysis.options));
  const results = (await drive(work, thisThread(experimentOf(analysis)))).map(({ result }) => result);
  const verdict = concludeFrom(overviewOf(analysis), results);
  const done = results.filter((result) => result.status === 'done');
  const find = (candidate?: Candidate) =>
    done.filter((result) => candidate && isSameCandidate(result, candidate))[0];
  return {
    best: find(verdict?.best),
    single: find(verdict?.bestSingle),
    finishers: done.filter(({ sample, members }) => !sample && !members),
  };
}

const rows: { id: string; finishers: number; kept: boolean; points: number; loss: number }[] = [];
for (const entry of readManifest()
  .sort((a, b) => b.rows - a.rows)
  .slice(0, TABLES)) {
  const table = await readTable(fileSource(entry.file), { asIs: true, missing: entry.missing });
  const whole = prepareAnalysis(table, {
    asIs: true,
    target: entry.target.trim(),
    ignore: ignoredColumns(entry, table),
  });
  const [split] = whole.plan.splits;
  const plan = { ...whole.plan, splits: [split], testRows: split.test.rows };
  const course = layCourse(whole.task.problem, plan);
  for (const id in course.seconds) course.seconds[id] = course.seconds[id].map((seconds) => DEARER * seconds);
  const [raced, all] = [
    await verdictOf({ ...whole, plan, course }),
    await verdictOf({ ...whole, plan, course: null }),
  ];
  rows.push({
    id: entry.id,
    finishers: raced.finishers.length,
    kept: raced.finishers.some((result) => isSameCandidate(result, all.single)),
    points: 100 * (raced.best.score - all.best.score),
    loss: (raced.best.logLoss ?? NaN) / (all.best.logLoss ?? NaN),
  });
}
const cells = rows.map(({ id, finishers, kept, points, loss }) => [
  id,
  String(finishers),
  kept ? 'yes' : 'no',
  points.toFixed(2),
  loss.toFixed(3),
]);
const [points, loss] = (['points', 'loss'] as const).map((key) => mean(rows.map((row) => row[key])));
const total = [
  'Mean',
  mean(rows.map((row) => row.finishers)).toFixed(1),
  `${rows.filter(({ kept }) => kept).length} of ${rows.length}`,
  points.toFixed(2),
  loss.toFixed(3),
];
console.log(
  markdownTable(
    ['Table', 'Reached all rows', 'The best among them', "The verdict's points", 'Its log loss'],
    [...cells, total],
  ),
);
