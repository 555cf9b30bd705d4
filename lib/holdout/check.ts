// Which of the proposed subjects, twins and times make shuffled folds look better than new rows will be.
import { createRandom } from '@/lib/core/random';
import { sampleFrame } from '@/lib/evaluation/folds';
import { SAMPLE_ROWS, sampleGroups, varietyOf } from '@/lib/roles/sampling';
import { groupsOf, keepTogether } from '@/lib/roles/splitting';
import { proposeSubjects, type Proposal } from '@/lib/roles/subjects';
import type { SettledTask } from '@/lib/roles/task';
import { filledTimes, mayTellAge, timeCandidates } from '@/lib/roles/time';
import { findTwins } from '@/lib/roles/twins';
import { distinctCount, wholeRange, type Coding } from '@/lib/roles/values';
import { gatherFloats, gatherInts, takeColumn, takeRows } from '@/lib/table/rows';
import { extentOf } from '@/lib/table/select';
import type { Column, Problem, Table } from '@/lib/table/types';
import { flatters, LOOKUPS, narrowed, runTrial, splitsOf, trialRows, withColumn, withTime } from './trial';

const MOST_SUBJECTS_TRIED = 3;
const MOST_TIMES_TRIED = 2;
const ROWS_A_SPELL = 20;
/** New rows usually share a category's values or a number's, so these must flatter by more. */
const CATEGORY_GAP = 0.05;

const isPredictor = ({ predictors }: Problem, column: Column) =>
  predictors.some(({ name }) => name === column.name);

export function measureTwins(task: SettledTask): Coding | undefined {
  const { problem } = task;
  const twins = findTwins(problem);
  const { groups, found } = keepTogether(problem, twins);
  if (!twins || !groups || !found) return undefined;
  const rows = trialRows({ ...problem, groups });
  const sample = takeRows(narrowed(task), rows);
  return flatters(runTrial(sample), runTrial({ ...sample, groups: gatherInts(groups, rows) }))
    ? twins
    : undefined;
}

/** Whether holding out the proposal's values costs more than noise, beside the folds that `problem` has. */
function subjectFlatters(problem: Problem, proposal: Proposal, task: SettledTask, usable: boolean): boolean {
  const { column, rows, isLabel, likeSubject } = proposal;
  const sample = takeRows(problem, rows);
  const cells = takeColumn(column, rows);
  const groups = groupsOf(cells);
  // A number stays a predictor on both sides, so that a smooth effect of it makes no gap.
  const others = withColumn(sample, cells, usable && !isLabel);
  if (!likeSubject || !usable) {
    // Only the other cells can give a subject away here.
    return flatters(
      runTrial(others),
      runTrial({ ...others, groups }),
      likeSubject && isLabel ? undefined : CATEGORY_GAP,
    );
  }
  const known = withColumn(sample, task.asLabels(column, rows));
  const unknown = { ...(others.predictors.length > 0 ? others : known), groups };
  return flatters(
    runTrial(known, { learners: LOOKUPS }),
    runTrial(unknown, { learners: LOOKUPS }),
    isLabel ? undefined : CATEGORY_GAP,
  );
}

/** The column that is costliest to hold out, if any costs more than the task's own groups do. */
export function measureSubject(task: SettledTask, twins: Coding | undefined, ignored: ReadonlySet<string>) {
  const times = timeCandidates(task.free, task.problem.rows);
  const columns = task.free.filter(
    (column) => !times.includes(column) && column.name !== task.holdout.subject?.column,
  );
  let problem = { ...narrowed(task), times: null };
  let subject: string | undefined;
  for (const proposal of proposeSubjects(columns, problem).slice(0, MOST_SUBJECTS_TRIED)) {
    const { column, values, isLabel } = proposal;
    // Twins share all their fixed traits. A trait counts only if it tells them all apart, or adds to their gap.
    const namesTwins =
      values >= 0.9 * (twins?.count ?? 0) &&
      (isLabel || (wholeRange(column) && values >= (twins?.count ?? 0)));
    const { groups } = keepTogether(problem, subject || namesTwins ? null : twins);
    if (!subjectFlatters({ ...problem, groups }, proposal, task, !ignored.has(column.name))) continue;
    subject = column.name;
    problem = { ...withColumn(problem, column, false), times: null, groups: groupsOf(column) };
  }
  return subject;
}

function timeFlatters(sample: Problem, column: Column, times: Float64Array, tellsAge: boolean): boolean {
  // An age's effect carries on to later rows, so its column stays.
  const stays = isPredictor(sample, column) && (tellsAge || sample.predictors.length === 1);
  const ordered = stays ? { ...sample, times } : withTime(sample, column, times);
  const splits = splitsOf(ordered);
  const forward = runTrial(ordered, { splits, learners: LOOKUPS });
  if (!forward) return false;
  // Forward folds train on fewer rows, which alone would make a gap.
  const random = createRandom(0, 'control');
  const control = splitsOf(sample).map(({ train, test }, fold) => ({
    train: sampleFrame(sample, train, splits[fold % splits.length].train.rows.length, random),
    test,
  }));
  return flatters(
    runTrial(sample, { splits: control, learners: LOOKUPS }),
    forward,
    tellsAge ? 0.15 : undefined,
  );
}

/** A sample of whole spells of time. Rows drawn one by one would lose the close neighbours that flatter shuffled folds. */
function rowsInSpells(problem: Problem, times: Float64Array): Int32Array {
  if (problem.groups || problem.rows <= SAMPLE_ROWS) return trialRows(problem);
  const { low, high } = extentOf(times);
  const spells = Math.ceil(problem.rows / ROWS_A_SPELL);
  const keys = times.map((time) => Math.floor((spells * (time - low)) / (high - low)));
  return sampleGroups(
    keys,
    Math.min(spells, varietyOf({ name: '', type: 'numeric', values: keys, missing: 0 })),
  ).rows;
}

/** The likeliest time column by which later rows are harder to predict than shuffled ones. */
export function measureTime(task: SettledTask, table: Table): string | undefined {
  const { problem, holdout, free } = task;
  const columns = timeCandidates(free, problem.rows).filter(({ name }) => name !== holdout.subject?.column);
  if (columns.length === 0) return undefined;
  const rows = rowsInSpells(problem, filledTimes(columns[0], table));
  const sample = takeRows(narrowed(task), rows);
  return columns
    .filter((column, place) => place === 0 || distinctCount(column) >= distinctCount(columns[0]) / 10)
    .slice(0, MOST_TIMES_TRIED)
    .find((column) =>
      timeFlatters(sample, column, gatherFloats(filledTimes(column, table), rows), mayTellAge(column)),
    )?.name;
}
