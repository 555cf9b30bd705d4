// From a table and the user's options to what is learned from.
import { InputError } from '@/lib/core/errors';
import type { Task, TaskOptions } from './types';
import { gatherInts } from '@/lib/table/rows';
import type { CategoryColumn, Column, Problem, Table } from '@/lib/table/types';
import { evidentTarget, rankTargets } from './candidates';
import { freeColumns, resolveChoices, type Choices } from './choices';
import { withCycles } from './dates';
import { holdoutNotices } from './holdout-notices';
import { columnsIn, labelRows, labelsIn, positiveClassOf } from './labelled-rows';
import { judgeColumns, type ColumnVerdict } from './leaks';
import { Ledger } from './ledger';
import { screenColumns, type Findings, type Screened, type Screening } from './screening';
import { foldsOf, groupCopies, groupsOf, keepTogether } from './splitting';
import { isProse } from './text';
import { filledTimes } from './time';
import { quote, quoteAll } from '@/lib/core/wording';

function chooseTarget(table: Table, choices: Choices, ledger: Ledger): Column {
  if (choices.target) return choices.target;
  const free = freeColumns(table, choices);
  const evident = evidentTarget(table, free);
  if (evident) {
    const message = `No target was chosen, so ${quote(evident.name)} is predicted.`;
    ledger.notices.push({ code: 'evident-target', level: 'info', message, columns: [evident.name] });
    return evident;
  }
  const available = new Set(free);
  const likely = rankTargets(table).filter((column) => available.has(column));
  const names = (likely.length > 0 ? likely : table.columns).slice(0, 5).map(({ name }) => name);
  throw new InputError('no-target', `Choose the column to predict. Likely ones: ${quoteAll(names, 'or')}.`, [
    'target',
  ]);
}

/** Scores each predictor, leaves out those that restate the target, and warns of those that nearly do. */
function removeLeaks(problem: Problem, { choices, options, ledger }: Screening, subject?: string): Column[] {
  // That a known subject fixes the class is no leak.
  const verdicts = judgeColumns(problem).map((verdict): ColumnVerdict =>
    verdict.column.name === subject ? { column: verdict.column, strength: verdict.strength } : verdict,
  );
  const kept = new Set([...choices.kept].map(({ name }) => name));
  // With nothing else to predict from, a warning is more use than an error.
  const mayRemove = !options.asIs && verdicts.some(({ restates }) => !restates);
  for (const { column, strength, restates, suspicion } of verdicts) {
    ledger.record(column, { strength });
    const doubt = restates ?? suspicion;
    if (restates && mayRemove && !kept.has(column.name)) ledger.leaveOut(column, 'restates-target', restates);
    else if (doubt) {
      ledger.record(column, { suspicious: true, reason: `Suspiciously strong: it ${doubt}.` });
      ledger.notices.push({
        code: 'suspicious-column',
        level: 'warning',
        columns: [column.name],
        message: `${quote(column.name)} ${doubt}. If it is only known after the outcome, the scores are too high: leave it out and run again.`,
        options: ['ignore'],
      });
    }
  }
  return problem.predictors.filter((column) => ledger.roleOf(column) === 'predictor');
}

function predictorsOf({ columns, ledger, options }: Screening, { free, subject, time }: Screened): Column[] {
  const isPredictor = (column: Column) => ledger.roleOf(column) === 'predictor';
  // With nothing else to predict from, a column that shapes the folds unasked is a predictor as well.
  for (const column of [subject, time]) {
    if (column && free.includes(column) && ledger.roleOf(column) !== 'ignored' && !columns.some(isPredictor))
      ledger.record(column, { role: 'predictor' });
  }
  const predictors = columns.filter(isPredictor);
  if (predictors.length === 0) {
    const causes = ledger.leftOutNotices().map(({ message }) => `${message} `);
    throw new InputError(
      'no-predictor',
      `There is no predictor column besides the target. ${causes.join('')}Add columns that describe each row, or keep one that was left out.`,
      ['keep'],
    );
  }
  return predictors.map((column) => {
    if (column.type !== 'text' || !options.asIs) return column;
    ledger.record(column, { type: 'nominal' });
    return { ...column, type: 'nominal' };
  });
}

/** A task, with what the measured check draws its proposals from. */
export interface SettledTask extends Task {
  /** The columns that the user gave no role, in the problem's rows. */
  free: Column[];
  /** One of those as a nominal column, spelled as in the file: whole, or only a sample of its rows. */
  asLabels(column: Column, sample?: Int32Array): CategoryColumn;
}

/** `found` is what lib/holdout measured. Without it, only the options, subjects' names and exact copies shape the folds. */
export function prepareTask(table: Table, options: TaskOptions, found: Findings = {}): SettledTask {
  const ledger = new Ledger();
  const given = resolveChoices(table, options);
  const target = chooseTarget(table, given, ledger);
  const choices = { ...given, target };
  const { rows, labels, classes, summaries, notices } = labelRows(table, target, choices, options);
  const positiveClass = positiveClassOf(summaries, options.positiveClass);

  const columns = columnsIn(table, rows);
  const asLabels = (column: Column, sample?: Int32Array) =>
    labelsIn(table, table.columns[columns.indexOf(column)], sample ? gatherInts(rows, sample) : rows);
  const screening = { table, columns, choices, options, found, ledger };
  const screened = screenColumns(screening, { labels, classes });
  const { free, subject, time, holdout } = screened;
  const known = holdout.subject?.apart ? undefined : subject;
  const labelled = known && !isProse(known) ? known : undefined;
  if (labelled && ledger.roleOf(labelled) === 'predictor') ledger.record(labelled, { type: 'nominal' });
  const problem = {
    rows: rows.length,
    predictors: predictorsOf(screening, screened).map((column) =>
      labelled && column.name === labelled.name ? asLabels(labelled) : column,
    ),
    classes,
    labels,
    groups: subject && !known ? groupsOf(subject, ledger.notices) : null,
    times: time && holdout.time?.forward ? filledTimes(time, table) : null,
    folds: choices.fold ? foldsOf(columns[table.columns.indexOf(choices.fold)]) : null,
  };
  const twins = keepTogether(problem, found.twins);
  if (!options.sameSubjects) problem.groups = twins.groups;
  holdout.twins = twins.found && { ...twins.found, apart: !options.sameSubjects };
  problem.predictors = removeLeaks(
    problem,
    screening,
    subject && !isProse(subject) ? subject.name : undefined,
  );
  if (!options.asIs) ({ groups: problem.groups, found: holdout.copies } = groupCopies(problem));
  if (!options.asIs && !options.underived)
    problem.predictors = withCycles(
      problem.predictors,
      time && ledger.roleOf(time) === 'time' ? time : undefined,
    );

  return {
    problem,
    tableRows: rows,
    holdout,
    free,
    asLabels,
    dataset: {
      name: table.name,
      rows: rows.length,
      target: target.name,
      classes: summaries,
      positiveClass,
      columns: columns.map((column) => ledger.summarise(column)),
      format: table.format,
    },
    notices: [
      ...table.notices,
      ...ledger.leftOutNotices(),
      ...holdoutNotices(holdout, rows.length),
      ...ledger.notices,
      ...notices,
    ],
  };
}
