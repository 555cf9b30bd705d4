import { memoByIdentity } from '@/lib/core/memo';
import type { CategoryColumn } from '@/lib/table/types';
import { recode, spelledColumn } from '../cells/category-column';
import type { Cells } from '../cells/cells';
import { levelFinder } from '../cells/levels';
import { isMissing } from '../cells/missing';
import { spellingsOf } from '../cells/spellings';
import { flagFinder } from './flags';
import { straysOf } from './strays';
import type { Strays } from './types';

/** Remembered, because a model that answers row after row would otherwise index its levels for each. */
const findersOf = memoByIdentity((levels: readonly string[]) => ({
  spelled: levelFinder(levels),
  // A spreadsheet drops the zeros in front of a code.
  unpadded: levelFinder(levels.map((level) => level.replace(/^0+(?=\d+$)/, ''))),
  flag: flagFinder(levels),
}));

/** The cells in the training levels. One that is none of them has the code `levels.length`. */
export function readLevels(
  { name, type, levels }: Pick<CategoryColumn, 'name' | 'type' | 'levels'>,
  cells: Cells,
  isGap = isMissing,
): { column: CategoryColumn; strays: Strays } {
  const { texts, codes } = spellingsOf(cells);
  const { spelled, unpadded, flag } = findersOf(levels);
  const levelOf = texts.map((text) => {
    const level = spelled(text);
    if (level >= 0 || isGap(text)) return level;
    return [unpadded(text), flag(text)].find((found) => found >= 0) ?? levels.length;
  });
  const strays = straysOf(levelOf.includes(levels.length) ? codes.length : 0, (row) =>
    levelOf[codes[row]] === levels.length ? texts[codes[row]] : undefined,
  );
  return { column: recode(name, type, codes, levelOf, levels), strays };
}

/** Free text has the new rows' own texts as its levels. */
export function readTexts(name: string, cells: Cells): CategoryColumn {
  return { ...spelledColumn(name, spellingsOf(cells), isMissing), type: 'text' };
}
