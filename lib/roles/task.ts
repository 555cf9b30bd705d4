// From a table and the user's options to what is learned from.
import { InputError } from '@/lib/core/errors';
import type { Task, TaskOptions } from './types';
import type { Column, Problem, Table } from '@/lib/table/types';
import { evidentTarget, rankTargets } from './candidates';
import { freeColumns, resolveChoices, type Choices } from './choices';
import { columnsIn, labelRows, positiveClassOf } from './labelled-rows';
import { judgeColumns } from './leaks';
import { Ledger } from './ledger';
import { screenColumns, type Screening } from './screening';
import type { Subject } from './subjects';
import { foldsOf, groupCopies, groupsOf, shuffledTimeNotice } from './splitting';
import { timeCandidates, timesOf } from './time';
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
  throw new InputError(
    'no-target',
    `Choose the column to predict (--target). Likely ones: ${quoteAll(names, 'or')}.`,
  );
}

/** Scores each predictor, leaves out those that restate the target, and warns of those that nearly do. */
function removeLeaks(problem: Problem, { choices, options, ledger }: Screening): Column[] {
  const verdicts = judgeColumns(problem);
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
        message: `${quote(column.name)} ${doubt}. If it is only known after the outcome, the scores are too high: leave it out (--ignore) and run again.`,
      });
    }
  }
  return problem.predictors.filter((column) => ledger.roleOf(column) === 'predictor');
}

function predictorsOf({ columns, ledger }: Screening): Column[] {
  const predictors = columns.filter((column) => ledger.roleOf(column) === 'predictor');
  if (predictors.length === 0) {
    const causes = ledger.leftOutNotices().map(({ message }) => `${message} `);
    throw new InputError(
      'no-predictor',
      `There is no predictor column besides the target. ${causes.join('')}Add columns that describe each row, or keep one that was left out (--keep).`,
    );
  }
  return predictors.map((column) => {
    if (column.type !== 'text') return column;
    ledger.record(column, { type: 'nominal' });
    return { ...column, type: 'nominal' };
  });
}

/** The task, and the subject column that a preview asks about. */
export function settleRoles(table: Table, options: TaskOptions): Task & { subject?: Subject } {
  const ledger = new Ledger();
  const given = resolveChoices(table, options);
  const target = chooseTarget(table, given, ledger);
  const choices = { ...given, target };
  const { rows, labels, classes, summaries, notices } = labelRows(table, target, choices, options);
  const positiveClass = positiveClassOf(summaries, options.positiveClass);

  const columns = columnsIn(table, rows);
  const inRows = (column: Column) => columns[table.columns.indexOf(column)];
  const screening = { table, columns, choices, options, ledger };
  const { subject, groupBy } = screenColumns(screening, { labels, classes });
  const group = choices.group ? inRows(choices.group) : groupBy;
  let problem: Problem = {
    rows: rows.length,
    predictors: predictorsOf(screening),
    classes,
    labels,
    groups: group ? groupsOf(group, ledger.notices) : null,
    times: choices.time ? timesOf(inRows(choices.time), table) : null,
    folds: choices.fold ? foldsOf(inRows(choices.fold)) : null,
  };
  problem = { ...problem, predictors: removeLeaks(problem, screening) };
  if (!options.asIs) problem = { ...problem, groups: groupCopies(problem, ledger.notices) };

  const dates = timeCandidates(problem.predictors, problem.rows).filter(({ type }) => type === 'date');
  if (dates.length > 0 && !problem.times && !problem.folds) ledger.notices.push(shuffledTimeNotice(dates));

  return {
    problem,
    subject,
    dataset: {
      name: table.name,
      rows: rows.length,
      target: target.name,
      classes: summaries,
      positiveClass,
      columns: columns.map((column) => ledger.summarise(column)),
      format: table.format,
    },
    notices: [...table.notices, ...ledger.leftOutNotices(), ...ledger.notices, ...notices],
  };
}

export function prepareTask(table: Table, options: TaskOptions): Task {
  const { problem, dataset, notices } = settleRoles(table, options);
  return { problem, dataset, notices };
}
