// What keeps rows together or in order when they are split into folds.
import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { rankColumn } from '@/lib/table/ranks';
import { isNumberColumn, type Column, type Problem } from '@/lib/table/types';
import { countStrayCopies, findCopies, isMany, joinGroups } from './duplicates';
import { codeColumn, distinctCount } from './values';
import { countOf, quote, quoteAll } from '@/lib/core/wording';

const MOST_FOLDS = 100;
const USUAL_FOLDS = 5;

export function foldsOf(column: Column): Int32Array {
  const count = distinctCount(column);
  if (count > MOST_FOLDS) {
    throw new InputError(
      'too-many-folds',
      `The fold column ${quote(column.name)} has ${countOf(count, 'different value')}, and at most ${MOST_FOLDS} folds can be run. ` +
        'To keep the rows of each value together, make it the group column (--group).',
    );
  }
  return isNumberColumn(column) ? rankColumn(column.values).ranks : codeColumn(column).codes;
}

/** A row whose cell is blank is a group of its own. */
export function groupsOf(column: Column, notices: Notice[]): Int32Array {
  const { codes, count } = codeColumn(column);
  let total = count;
  for (let row = 0; row < codes.length; row++) if (codes[row] < 0) codes[row] = total++;
  const [name, columns] = [quote(column.name), [column.name]];
  if (column.missing > 0) {
    const message = `${name} is blank in ${countOf(column.missing, 'row')}, and each of those is taken as a group of its own.`;
    notices.push({ code: 'rows-without-group', level: 'info', message, columns });
  }
  if (total > 1 && total < USUAL_FOLDS) {
    const message = `${name} has only ${total} groups, so there are only ${total} folds and the scores are rough.`;
    notices.push({ code: 'few-groups', level: 'warning', message, columns });
  }
  return codes;
}

/** The problem's groups, joined so that copies of a row stay in one fold wherever that is ours to decide. */
export function groupCopies(problem: Problem, notices: Notice[]): Int32Array | null {
  const { groups, folds, times, rows } = problem;
  // A row that recurs later in time is what the future looks like.
  const copies = times ? null : findCopies(problem);
  if (!copies) return groups;
  const parts = folds ?? groups;
  const strays = parts ? countStrayCopies(copies, parts) : rows - copies.count;
  if (!isMany(strays, rows)) return groups;

  const joined = folds ? null : joinGroups(copies, groups ?? copies.codes);
  // Rows that are shared all over the groups are situations that many subjects meet.
  if (!joined && !folds) return groups;
  const found = `${countOf(strays, 'row')} (${Math.round((100 * strays) / rows)}%) are duplicates of other rows in every predictor.`;
  notices.push({
    code: 'duplicate-rows',
    level: joined ? 'info' : 'warning',
    message: joined
      ? `${found} Copies stay in one fold, so no row is tested on a model that has seen it.`
      : `${found} They lie in different folds, which flatters algorithms that memorise rows. Remove the copies.`,
  });
  return joined ?? groups;
}

export function shuffledTimeNotice(dates: readonly Column[]): Notice {
  const columns = dates.map(({ name }) => name);
  return {
    code: 'date-without-time',
    level: 'warning',
    columns,
    message:
      `The table has dates (${quoteAll(columns)}), but its rows are shuffled into folds, so models also learn from later rows. ` +
      `If you will predict the future, the scores may be too high: make ${quote(columns[0])} the time column (--time) to test only on later rows.`,
  };
}
