// Columns that name a row instead of describing it.
import { isGeneratedName } from '@/lib/read/names';
import { isNumberColumn, type Column, type Table } from '@/lib/table/types';
import { hasWord, wordSet, wordsOf } from './names';
import { distinctCount, knownCount, wholeRange } from './values';
import { countOf } from '@/lib/core/wording';

const ID_WORDS = wordSet('id ids uid uuid guid identifier identification ident pk');
/** These mark an identifier only at the end of a name: "invoice number", but not "number of rooms". */
const NUMBER_WORDS = wordSet('# no nr num number code key ref reference name serial seq phone');
const ROW_WORDS = wordSet('row rowname rownames rownum index idx unnamed obs record seqn seqno sno mrn ssn');
const RANK_WORDS = wordSet('rank ranking position place');
/** Ordinary words that end as "ptid" and "caseid" do. */
const ORDINARY_ID_ENDING =
  /(aid|oid|acid|bid|brid|grid|lipid|rapid|liquid|fluid|solid|valid|humid|covid|mid|kid)$/;

/** Above this share of distinct values, a repeat is a slip rather than a subject seen again. */
export const NEARLY_UNIQUE = 0.95;
const FEWEST_VALUES = 10;
const MANY_LABELS = 50;
const MOST_STACKED = 10;

/** The name without the word that makes it an identifier's: ["customer"] for "CustomerID". Null if it has none. */
export function identifiedThing(column: Column): { words: string[]; certain: boolean } | null {
  const words = wordsOf(column).filter((word) => !/^\d/.test(word));
  const last = words.at(-1) ?? '';
  const before = words.slice(0, -1);
  if (ID_WORDS.has(last)) return { words: before, certain: true };
  if (ID_WORDS.has(words[0])) return { words: words.slice(1), certain: true };
  if (NUMBER_WORDS.has(last)) return { words: before, certain: false };
  const glued = ORDINARY_ID_ENDING.test(last)
    ? null
    : (/^(.+)(?:id|num|number)$/.exec(last) ?? /^id(.{4,})$/.exec(last));
  return glued && { words: [...before, glued[1]], certain: false };
}

function namedAsIndex(column: Column, table: Table): boolean {
  // pandas and R write their row names first, under an empty name.
  if (column === table.columns[0] && isGeneratedName(column.name)) return table.format.header !== false;
  const words = wordsOf(column).filter((word) => !/^\d/.test(word));
  return words.length === 1 && ROW_WORDS.has(words[0]);
}

function namedAsIdentifier(column: Column, table: Table): boolean {
  return identifiedThing(column) !== null || namedAsIndex(column, table);
}

/** Mostly by steps of one and hardly ever back, which a measurement that the file is sorted by does not do. */
function countsUp(values: Float64Array): boolean {
  const allowedSlips = (1 - NEARLY_UNIQUE) * values.length;
  let [single, slips] = [0, 0];
  for (let row = 1; row < values.length && slips <= allowedSlips; row++) {
    const step = values[row] - values[row - 1];
    if (step === 1) single++;
    else if (!(step > 0)) slips++;
  }
  return slips <= allowedSlips && single >= 0.6 * values.length;
}

/** The row numbers of tables that were stacked, and perhaps shuffled since: they repeat, and can tell the tables apart. */
function isSavedIndex(column: Column, table: Table): boolean {
  if (table.format.indexColumns?.includes(column.name)) return true;
  const range = column.missing === 0 && wholeRange(column);
  if (!range || column.type !== 'numeric' || range.low < 0 || range.high < FEWEST_VALUES) return false;
  const { values } = column;
  const fewParts = () => distinctCount(column) >= values.length / MOST_STACKED;
  if (namedAsIndex(column, table)) return countsUp(values) || fewParts();
  // Under any other name it may count days or trials, unless it comes first or counts from 0.
  const placed = range.low === 0 || (range.low === 1 && column === table.columns[0]);
  return placed && range.high >= MANY_LABELS && countsUp(values) && fewParts();
}

function nearlyUnique(column: Column): boolean {
  const [known, distinct] = [knownCount(column), distinctCount(column)];
  return distinct >= FEWEST_VALUES
    ? distinct >= NEARLY_UNIQUE * known
    : distinct > 2 && distinct === known + column.missing;
}

/** Why a column is an identifier, to follow its name in a sentence; null if it is none. */
export function identifierReason(column: Column, table: Table): string | null {
  return uniquenessOf(column, table) ?? (isSavedIndex(column, table) ? 'is a saved row index' : null);
}

function uniquenessOf(column: Column, table: Table): string | null {
  const known = knownCount(column);
  const variety = () => `${countOf(distinctCount(column), 'different value')} in ${countOf(known, 'row')}`;
  if (!isNumberColumn(column)) {
    if (column.type === 'ordinal') return null;
    const distinct = distinctCount(column);
    // A label that most rows do not share is one that new rows will not have.
    const mostlyUnseen = distinct > MANY_LABELS && distinct > known / 2;
    const unique = nearlyUnique(column) && (distinct >= FEWEST_VALUES || namedAsIdentifier(column, table));
    return unique || mostlyUnseen ? `has ${variety()}` : null;
  }
  const range = wholeRange(column);
  if (!range) return null;
  if (namedAsIdentifier(column, table) && nearlyUnique(column))
    return `is named like one and has ${variety()}`;
  if (known < 2 * FEWEST_VALUES || hasWord(column, RANK_WORDS)) return null;
  if (countsUp(column.values) && nearlyUnique(column)) return 'counts up from row to row';
  // A measurement with as many rows as possible values would repeat about a third of them.
  const span = range.high - range.low + 1;
  if (span >= NEARLY_UNIQUE * known && span <= 1.25 * known && nearlyUnique(column)) {
    return `numbers the rows from ${range.low} to ${range.high}`;
  }
  return null;
}
