// New rows, read and compared with the training table without the training file.
import type { Notice } from '@/lib/core/notice';
import { countOf, quote, quoteSome } from '@/lib/core/wording';
import { isBlank, type Row } from '@/lib/read/grid';
import { readNewFile, readRecords, type ReadRows } from '@/lib/read/new-rows';
import { allRows } from '@/lib/table/rows';
import { isNumberColumn, type Column, type Source } from '@/lib/table/types';
import { checkBlanks, checkStrays } from './cells';
import { someRows, type Comparison, type Finding } from './finding';
import type { Intake } from './intake';
import { checkRange, checkScale } from './numbers';

export { Apostrophes } from './apostrophes';
export { intakeOf, type Intake, type IntakeColumn } from './intake';

export interface NewRows {
  rows: number;
  /** In the intake's order, with the training levels. An unseen level has the code `levels.length`. */
  predictors: Column[];
  /** The rows' own header. */
  names: string[];
  /** The rows' own cells, in batches. */
  spelledRows(): AsyncIterable<Row[]>;
  notices: Notice[];
  /** What is unusual about a row, given its own cells; "" if nothing is. Null if no row has a note. */
  noteOn: ((row: number, cells: Row) => string) | null;
  /** A class index for each row, or -1 for a blank or unknown label. Null if the rows lack the target. */
  labels: Int32Array | null;
}

function findingsOf(comparison: Comparison): Finding[] {
  const { column } = comparison;
  const numbers = isNumberColumn(column) ? { ...comparison, column } : null;
  return [
    checkBlanks(comparison),
    checkStrays(comparison),
    numbers && (checkScale(numbers) ?? checkRange(numbers)),
  ].filter((finding) => finding !== null);
}

/**
 * A training file's rows without a label were never profiled, and are often unlike the rest. When that file comes back
 * unchanged, what is found only in them is no change, so it is not a warning.
 */
function excuserOf(intake: Intake, { rows, target }: ReadRows): (finding: Finding) => Finding {
  const labelled =
    target && rows > intake.rows ? allRows(rows).filter((row) => target.labels[row] >= 0) : null;
  return (finding) => {
    if (labelled?.length !== intake.rows || finding.inTraining === undefined) return finding;
    const affected = labelled.filter((row) => finding.noteOn(row, '') !== undefined);
    return affected.length <= finding.inTraining ? { ...finding, level: 'info' } : finding;
  };
}

function rowNotices(
  { target: name, classes, cuts }: Intake,
  { rows, blankRows, target }: ReadRows,
): Notice[] {
  const notices: Notice[] = [];
  if (blankRows > 0) {
    const message = `Kept ${countOf(blankRows, 'blank row')}, so that the predictions line up with the rows given.`;
    notices.push({ code: 'blank-rows', level: 'info', message });
  }
  if (target && target.strays.rows.size > 0) {
    notices.push({
      code: 'unknown-labels',
      // Words among the numbers of a cut target were left out of training too.
      level: cuts ? 'info' : 'warning',
      message:
        `${quote(name)} has a label that the model does not know in ${someRows(target.strays.rows.size, rows)}: ` +
        `${quoteSome(target.strays.texts)}. Such rows are predicted but not scored. The classes are ${quoteSome(classes)}.`,
      columns: [name],
    });
  }
  return notices;
}

function check(intake: Intake, read: ReadRows): NewRows {
  const { rows, blankRows, columns, names, spelledRows } = read;
  const excuse = excuserOf(intake, read);
  const findings = intake.columns.flatMap((trained, index) => {
    const { profile, name } = trained;
    if (!profile) return [];
    const { column, strays, place } = columns[index];
    const comparison = { column, strays, rows, blankRows, trained, profile, trainingRows: intake.rows };
    return findingsOf(comparison).map((finding) => ({ ...excuse(finding), name, place }));
  });
  const noteOn = (row: number, cells: Row) => {
    if (blankRows > 0 && cells.every(isBlank)) return 'The row is blank.';
    let notes = '';
    for (const finding of findings) {
      const note = finding.noteOn(row, cells[finding.place].trim());
      if (note !== undefined) notes = notes ? `${notes} ${note}` : note;
    }
    return notes;
  };
  return {
    rows,
    predictors: columns.map(({ column }) => column),
    names,
    spelledRows,
    notices: [
      ...read.notices,
      ...findings.map(({ code, level, message, name }) => ({ code, level, message, columns: [name] })),
      ...rowNotices(intake, read),
    ],
    noteOn: findings.length > 0 || blankRows > 0 ? noteOn : null,
    labels: read.target?.labels ?? null,
  };
}

/** A file in any format. What is wrong with it is an InputError. */
export async function takeFile(intake: Intake, source: Source): Promise<NewRows> {
  return check(intake, await readNewFile(source, intake));
}

/** JSON rows, whose values are numbers, strings, booleans, null or Dates. */
export async function takeRecords(
  intake: Intake,
  records: readonly Record<string, unknown>[],
): Promise<NewRows> {
  return check(intake, await readRecords(records, intake));
}
