import { lacksSpaces, wordsIn } from '@/lib/core/words';
import { InputError } from '@/lib/core/errors';
import type { CategoryColumn } from '@/lib/table/types';
import type { Findings } from './findings';
import { groupSpellings, levelFinder } from './levels';
import { isUsualMissing } from './missing';
import { parseNumber } from './numbers';
import { orderOnScale } from './scales';
import type { Spellings } from './spellings';
import { listSome, quote, quoteSome } from '@/lib/core/wording';

/** With more texts than this a column holds identifiers, and comparing their spellings is wasted time. */
const MOST_COMPARED = 100_000;

/** `levelOf` gives each code of `codes` its level, or -1. */
export function recode(
  name: string,
  type: CategoryColumn['type'],
  codes: Int32Array,
  levelOf: ArrayLike<number>,
  levels: readonly string[],
): CategoryColumn {
  const recoded = new Int32Array(codes.length);
  let missing = 0;
  for (let row = 0; row < codes.length; row++) {
    recoded[row] = codes[row] < 0 ? -1 : levelOf[codes[row]];
    if (recoded[row] < 0) missing++;
  }
  return { name, type, codes: recoded, levels, missing };
}

/** Where each text is the level of its own code, the codes need no copy. */
function nominalColumn(
  name: string,
  codes: Int32Array,
  levelOf: Int32Array,
  levels: string[],
): CategoryColumn {
  if (levels.length < levelOf.length) return recode(name, 'nominal', codes, levelOf, levels);
  return { name, type: 'nominal', codes, levels, missing: 0 };
}

/** Every spelling is a level of its own. */
export function spelledColumn(
  name: string,
  { texts, codes }: Spellings,
  isGap = isUsualMissing,
): CategoryColumn {
  const levelOf = new Int32Array(texts.length);
  let kept = 0;
  for (let code = 0; code < texts.length; code++) levelOf[code] = isGap(texts[code]) ? -1 : kept++;
  const levels = kept < texts.length ? texts.filter((_, code) => levelOf[code] >= 0) : texts;
  return nominalColumn(name, codes, levelOf, levels);
}

/** The levels that an ARFF header or a Parquet file lists, in its order. */
export function declaredColumn(name: string, { texts, codes }: Spellings, levels: string[]): CategoryColumn {
  const find = levelFinder(levels.map((level) => level.trim()));
  const levelOf = texts.map((text) => {
    const level = text === '' ? -1 : find(text);
    if (level >= 0 || text === '') return level;
    throw new InputError(
      'undeclared-level',
      `${quote(name)} has the value ${quote(text)}, which its @attribute line does not list. Add it there, or correct the value.`,
    );
  });
  return recode(name, 'nominal', codes, levelOf, levels);
}

/** Spellings of one label become one level, which is shown in its commonest spelling. */
export function mergedColumn(
  name: string,
  spellings: Spellings,
  isGap: (text: string) => boolean,
  findings?: Findings,
): CategoryColumn {
  const { texts, counts, codes } = spellings;
  if (texts.length > MOST_COMPARED) return spelledColumn(name, spellings, isGap);
  const known = [...texts.keys()].filter((index) => !isGap(texts[index]));
  const levelOf = new Int32Array(texts.length).fill(-1);
  const merges: string[] = [];
  const levels = groupSpellings(spellings, known).map((group, level) => {
    for (const index of group) levelOf[index] = level;
    const visible = group.length > 1 ? new Set(group.map((index) => texts[index].normalize('NFC'))) : null;
    if (visible && visible.size > 1) merges.push([...visible].slice(0, 4).map(quote).join(' = '));
    return texts[group.reduce((best, index) => (counts[index] > counts[best] ? index : best))].normalize(
      'NFC',
    );
  });
  if (merges.length > 0) findings?.add('merged-levels', name, listSome(merges));
  return nominalColumn(name, codes, levelOf, levels);
}

/** Words that stand apart, so that a path or a code is not a phrase. */
function countWords(text: string): number {
  if (lacksSpaces(text)) return wordsIn(text).length;
  return text.match(/\p{L}[\p{L}\p{M}'’-]*(?=[\s,.!?;:]|$)/gu)?.length ?? 0;
}

/** Sentences and names: several words, and seldom the same twice. */
export function isFreeText({ levels, codes, missing }: CategoryColumn): boolean {
  const share = levels.length / (codes.length - missing);
  if (levels.length < 15 || share < 0.1) return false;
  const wordCounts = levels.slice(0, 1000).map((level) => countWords(level.slice(0, 200)));
  const mostHave = (words: number) =>
    wordCounts.filter((found) => found >= words).length > wordCounts.length / 2;
  return (share > 0.5 && mostHave(2)) || (levels.length > 50 && mostHave(7));
}

function inOrder(column: CategoryColumn, levels: readonly string[]): CategoryColumn {
  const ranks = new Map(levels.map((level, rank) => [level, rank]));
  return recode(
    column.name,
    'ordinal',
    column.codes,
    column.levels.map((level) => ranks.get(level) ?? -1),
    levels,
  );
}

function reportOrder(column: CategoryColumn, findings: Findings): CategoryColumn {
  findings.add('ordinal-scale', column.name, listSome(column.levels.map(quote), ' < '));
  return column;
}

export function orderIfScale(column: CategoryColumn, findings: Findings): CategoryColumn {
  const levels = orderOnScale(column.levels);
  return levels ? reportOrder(inOrder(column, levels), findings) : column;
}

/** A column that the user calls ordinal without giving the order. */
export function orderNaturally(
  column: CategoryColumn,
  isDeclared: boolean,
  findings: Findings,
): CategoryColumn {
  const numbers = new Map(column.levels.map((level) => [level, parseNumber(level)?.value ?? NaN]));
  const byValue = (a: string, b: string) => (numbers.get(a) ?? 0) - (numbers.get(b) ?? 0);
  const compare = [...numbers.values()].some(Number.isNaN)
    ? new Intl.Collator('en', { numeric: true }).compare
    : byValue;
  const levels =
    orderOnScale(column.levels, 2) ?? (isDeclared ? column.levels : column.levels.toSorted(compare));
  return reportOrder(inOrder(column, levels), findings);
}

export function orderAsGiven(column: CategoryColumn, given: string[]): CategoryColumn {
  const find = levelFinder(column.levels);
  const refuse = (problem: string) =>
    new InputError(
      'bad-levels',
      `The order of levels for ${quote(column.name)} ${problem}. List each of its levels once: ${quoteSome(column.levels)}.`,
    );
  const levels = new Set<string>();
  for (const text of given) {
    const level = column.levels[find(text.trim())];
    if (level === undefined) throw refuse(`has ${quote(text)}, which is not in the column`);
    if (levels.has(level)) throw refuse(`has ${quote(text)} twice`);
    levels.add(level);
  }
  const unlisted = column.levels.filter((level) => !levels.has(level));
  if (unlisted.length > 0) throw refuse(`leaves out ${quoteSome(unlisted)}`);
  return inOrder(column, [...levels]);
}
