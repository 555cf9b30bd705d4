// Which column is probably the one to predict.
import { argMax } from '@/lib/core/statistics';
import type { Column, Table } from '@/lib/table/types';
import { identifiedThing, identifierReason } from './identifiers';
import { hasWord, splitWords, wordSet, wordsOf } from './names';
import { isContinuous, MOST_CLASSES } from './target';
import { codeColumn, countCodes, distinctCount, knownCount } from './values';

const EVIDENT_NAMES = wordSet('class target label');
const TARGET_WORDS =
  wordSet(`class classes classification target label labels outcome y output response result
  diagnosis dx decision choice status species category grade rating quality event`);
/** What is commonly predicted, as the start of a word. */
const OUTCOME_STEMS =
  /^(churn|default|fraud|surviv|death|died|dead|mortal|spam|approv|accept|purchas|convert|conversion|cancel|attrition|exit|fail|success|disease|relaps|recur|readmi|bankrupt|admit|passed|clicked|subscri|won$|win$)/;
/** What usually describes a row's subject. */
const BACKGROUND_WORDS =
  wordSet(`sex gender male female age race ethnicity married marital education region state
  country city year month day weekday`);

/** The target that needs no asking: an ARFF's last column, or the one column named class, target or label. */
export function evidentTarget(table: Table, free: readonly Column[]): Column | undefined {
  const named = free.filter((column) => EVIDENT_NAMES.has(column.name.toLowerCase()));
  const last = table.columns[table.columns.length - 1];
  const lastOfArff = table.format.kind === 'arff' && free.includes(last);
  if (named.length !== 1) return lastOfArff ? last : undefined;
  // Where the two conventions point at different columns of labels, neither is evident.
  return lastOfArff && last !== named[0] && last.type !== 'numeric' ? undefined : named[0];
}

function nameScore(column: Column, fileWords: readonly string[]): number {
  const words = wordsOf(column);
  if (EVIDENT_NAMES.has(column.name.toLowerCase())) return 6;
  const inFileName = words.some(
    (word) => word.length > 3 && fileWords.some((other) => other.slice(0, 5) === word.slice(0, 5)),
  );
  const background = hasWord(column, BACKGROUND_WORDS) || identifiedThing(column)?.certain;
  const outcome = words.some((word) => OUTCOME_STEMS.test(word));
  const generic = hasWord(column, TARGET_WORDS) ? (words.length === 1 ? 3 : 1.5) : 0;
  return Math.max(generic, outcome ? 2.5 : 0) + (inFileName ? 2 : 0) - (background ? 1.5 : 0);
}

function valuesScore(column: Column, rows: number): number {
  const distinct = distinctCount(column);
  const blanks = column.missing === 0 ? 0 : 0.5 + (3 * column.missing) / rows;
  if (isContinuous(column)) return -8 - blanks;
  const sizes = countCodes(codeColumn(column));
  const lopsided = sizes[argMax(sizes)] > 0.99 * knownCount(column) ? 1 : 0;
  const lone = sizes.includes(1) ? 1 : 0;
  const perClass = column.type === 'numeric' ? 1.2 : 0.5;
  return -perClass * Math.log2(distinct / 2) - blanks - lopsided - lone;
}

function couldBeTarget(column: Column): boolean {
  if (column.type === 'date' || distinctCount(column) < 2) return false;
  return column.type === 'numeric' || distinctCount(column) <= MOST_CLASSES;
}

/** The columns that could be predicted, likeliest first, by their names, places and values. */
export function rankTargets(table: Table): Column[] {
  const fileWords = splitWords(table.name.replace(/(\.\w+)+$/, ''));
  const usable = table.columns.filter((column) => couldBeTarget(column) && !identifierReason(column, table));
  const evident = evidentTarget(table, table.columns);
  const lastWeight = table.format.kind === 'arff' ? 6 : 2.5;
  const score = (column: Column, index: number) => {
    const place = index === usable.length - 1 ? lastWeight : index === 0 ? 2 : 0;
    return (
      (column === evident ? 20 : 0) + place + nameScore(column, fileWords) + valuesScore(column, table.rows)
    );
  };
  return usable
    .map((column, index) => ({ column, score: score(column, index) }))
    .sort((a, b) => b.score - a.score)
    .map(({ column }) => column);
}
