// The higher figures that hold where new rows are like the table's own: of its subjects, or from its period.
import { affordableRows, shapeOf } from '@/lib/evaluation/workload';
import type { RunOptions } from '@/lib/evaluation/cross-validation';
import { ibk } from '@/lib/learners/ibk';
import type { Learner } from '@/lib/learners/types';
import { SAMPLE_ROWS } from '@/lib/roles/sampling';
import { groupCopies } from '@/lib/roles/splitting';
import type { SettledTask } from '@/lib/roles/task';
import { isProse } from '@/lib/roles/text';
import type { Task } from '@/lib/roles/types';
import { takeRows } from '@/lib/table/rows';
import type { Column, Problem } from '@/lib/table/types';
import {
  flatters,
  LOOKUPS,
  narrowed,
  QUICK_FOREST,
  runTrial,
  trialRows,
  withColumn,
  withTime,
} from './trial';

export interface Alternative {
  for: 'known-subjects' | 'shuffled-rows';
  /** In the analysis's metric, by a quick model. */
  score: number;
  /** The subject or time column. Null for twins. */
  column: string | null;
  /** Added to the analysis's options, these make it the headline. */
  options: { sameSubjects: true } | { shuffle: true };
}

/** The task of predicting for subjects that are in the table, and the algorithm that reaches its alternative. */
export interface KnownSubjects {
  column: string;
  algorithm: string;
  task(): Task;
}

type Run = Pick<RunOptions, 'metric' | 'seed'>;

/** The column of the folds that the user would allow as a predictor: one that was not left out. */
function usableColumn({ free, dataset }: SettledTask, name?: string): Column | undefined {
  const ignored = dataset.columns.some((column) => column.name === name && column.role === 'ignored');
  // Prose is read as words whether or not it groups the folds, and is never looked up whole.
  return ignored ? undefined : free.find((column) => column.name === name && !isProse(column));
}

/** With no groups but exact copies. */
function ungrouped(problem: Problem): Problem {
  return { ...problem, groups: groupCopies({ ...problem, groups: null }).groups };
}

function knownTask({ problem, tableRows, dataset, holdout, notices }: Task, subject: Column): Task {
  const columns = dataset.columns.map((column) =>
    column.name === subject.name ? ({ ...column, role: 'predictor', type: 'nominal' } as const) : column,
  );
  return {
    problem: ungrouped(withColumn(problem, subject)),
    tableRows,
    dataset: { ...dataset, columns },
    holdout: { ...holdout, subject: holdout.subject && { ...holdout.subject, apart: false }, twins: null },
    notices,
  };
}

/** Those whose score on the sample is theirs on the whole table too. */
function lookupsFor(problem: Problem): Learner[] {
  if (problem.rows <= SAMPLE_ROWS) return [...LOOKUPS, ibk];
  // The forest tells a sample's few subjects apart better than all, and a sampled learner misses some.
  const fitsAll = (learner: Learner) =>
    affordableRows(learner, shapeOf(problem, learner, problem.rows, SAMPLE_ROWS)) === problem.rows;
  return [...LOOKUPS.filter((learner) => learner !== QUICK_FOREST), ...[ibk].filter(fitsAll)];
}

function forKnownSubjects(task: SettledTask, run: Run) {
  const { subject, twins } = task.holdout;
  if (subject ? !subject.apart || subject.basis === 'chosen' : !twins?.apart) return null;
  const column = usableColumn(task, subject?.column);
  const rows = trialRows(task.problem);
  const labels = column && task.asLabels(column, rows);
  // The promised algorithm will be given every predictor, and those that say nothing can drown a subject.
  const problem = labels ? task.problem : narrowed(task);
  const learners = labels ? lookupsFor(problem) : [QUICK_FOREST];
  const sample = takeRows(problem, rows);
  const known = runTrial(ungrouped(labels ? withColumn(sample, labels) : sample), { learners, ...run });
  if (!known) return null;
  if (subject?.basis === 'named' && !twins) {
    const unknown = runTrial(takeRows(narrowed(task), rows), { learners: LOOKUPS, ...run });
    if (!flatters(known, unknown)) return null;
  }
  const alternative: Alternative = {
    for: 'known-subjects',
    score: known.score,
    column: subject?.column ?? null,
    options: { sameSubjects: true },
  };
  return {
    alternative,
    known: column && {
      column: column.name,
      algorithm: known.learner.id,
      task: () => knownTask(task, task.asLabels(column)),
    },
  };
}

function forShuffledRows(task: SettledTask, run: Run): Alternative | null {
  const { time } = task.holdout;
  if (time?.basis !== 'measured' || !time.forward) return null;
  const column = usableColumn(task, time.column);
  const problem = { ...narrowed(task), times: null };
  const sample = takeRows(column ? withTime(problem, column, null) : problem, trialRows(problem));
  const shuffled = runTrial(sample, { learners: LOOKUPS, ...run });
  return (
    shuffled && {
      for: 'shuffled-rows',
      score: shuffled.score,
      column: time.column,
      options: { shuffle: true },
    }
  );
}

export function alternativesOf(
  task: SettledTask,
  run: Run,
): { alternatives: Alternative[]; known?: KnownSubjects } {
  const subjects = forKnownSubjects(task, run);
  const alternatives = [subjects?.alternative, forShuffledRows(task, run)].filter((each) => !!each);
  return { alternatives, known: subjects?.known };
}
