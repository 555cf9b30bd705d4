// What keeps rows together or in order when they are split into folds.
import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { rankColumn } from '@/lib/table/ranks';
import { isNumberColumn, type Column, type Problem } from '@/lib/table/types';
import { countStrayCopies, findCopies, isMany, joinGroups, splittable } from './duplicates';
import { codeColumn, distinctCount, type Coding } from './values';
import { countOf, quote } from '@/lib/core/wording';

const MOST_FOLDS = 100;
const USUAL_FOLDS = 5;

export function foldsOf(column: Column): Int32Array {
  const count = distinctCount(column);
  if (count > MOST_FOLDS) {
    throw new InputError(
      'too-many-folds',
      `The fold column ${quote(column.name)} has ${countOf(count, 'different value')}, and at most ${MOST_FOLDS} folds can be run. ` +
        'To keep the rows of each value together, make it the group column.',
      ['group'],
    );
  }
  return isNumberColumn(column) ? rankColumn(column.values).ranks : codeColumn(column).codes;
}

/** A row whose cell is blank is a group of its own. */
export function groupsOf(column: Column, notices: Notice[] = []): Int32Array {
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

/** The problem's groups, joined so that each set of `alike` rows stays in one fold wherever that is ours to decide. */
export function keepTogether({ groups, folds, rows }: Problem, alike: Coding | null | undefined) {
  const unchanged = { groups, found: null };
  if (!alike) return unchanged;
  const parts = folds ?? groups;
  const strays = parts ? countStrayCopies(alike, parts) : rows - alike.count;
  if (!isMany(strays, rows)) return unchanged;
  const joined = folds ? null : groups ? joinGroups(alike, groups) : splittable(alike);
  // Rows that are shared all over the groups are situations that many subjects meet.
  if (!joined && !folds) return unchanged;
  return { groups: joined ?? groups, found: { rows: strays, apart: joined !== null } };
}

/** A row that recurs later in time is what the future looks like, so forward folds leave copies alone. */
export function groupCopies(problem: Problem) {
  return keepTogether(problem, problem.times ? null : findCopies(problem));
}
