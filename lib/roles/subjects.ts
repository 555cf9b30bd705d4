// Columns that say whose row it is, where one subject has several rows.
import { argMax } from '@/lib/core/statistics';
import { countClasses } from '@/lib/table/rows';
import { isNumberColumn, type Column } from '@/lib/table/types';
import { identifiedThing, NEARLY_UNIQUE } from './identifiers';
import { hasWord, wordSet, wordsOf } from './names';
import { codeColumn, countCodes, knownCount, wholeRange, type Coding } from './values';

export interface Labelling {
  labels: Int32Array;
  classes: readonly string[];
}

/** Names that mean a subject by themselves, once the column has enough values not to be a category. */
const SUBJECTS =
  wordSet(`subject subj patient participant respondent speaker person individual user customer client
  student pupil player athlete employee donor volunteer animal mouse rat writer signer listener panelist`);
/** These mean a subject only beside "id", "number" or the like: "household" alone may be a size. */
const OWNERS =
  wordSet(`p u pt pat cust emp household hh family member account acct case child mother driver owner
  visitor buyer shopper borrower device machine engine unit session visit firm company specimen sample record`);
/** An "id" or "number" of one of these codes a category or an occasion, which new rows will share. */
const KINDS =
  wordSet(`area region zone city country state county district location place zip postal type kind class
  category cat model brand product item department dept channel source status level grade package plan campaign
  day week month year trial round period wave step question`);

const FEWEST_NAMED = 5;
const FEWEST_UNNAMED = 20;

/** What shows that a column identifies subjects, strongest first. */
const EVIDENCE = ['subject-name', 'identifier-name', 'layout', 'one-class-each'] as const;
type Evidence = (typeof EVIDENCE)[number];

export interface Subject {
  column: Column;
  subjects: number;
  evidence: Evidence;
}

/** Whether each value's rows lie together, give or take a few. */
function liesInBlocks({ codes, count }: Coding): boolean {
  let blocks = 1;
  for (let row = 1; row < codes.length; row++) if (codes[row] !== codes[row - 1]) blocks++;
  return blocks <= 1.2 * count;
}

/** Labels such as "S01" and "P-17": the same text around a number. */
function looksCoded(column: Column): boolean {
  if (isNumberColumn(column)) return false;
  const pattern = (label: string) => label.replace(/\d+/, '\0');
  const first = pattern(column.levels[0]);
  return /^\p{L}.*\0/u.test(first) && column.levels.every((label) => pattern(label) === first);
}

/** The rows that repeat an earlier row's value; null if any value has two classes. */
function agreeingRepeats({ codes, count }: Coding, { labels }: Labelling): number | null {
  const classOf = new Int32Array(count).fill(-1);
  let repeats = 0;
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code < 0) continue;
    if (classOf[code] < 0) classOf[code] = labels[row];
    else if (classOf[code] === labels[row]) repeats++;
    else return null;
  }
  return repeats;
}

/** Whether many values each have one class, where chance would often have their rows differ. */
function oneClassEach(coding: Coding, target: Labelling): boolean {
  const sizes = countClasses(target.labels, target.classes.length);
  const outsideLargest = 1 - sizes[argMax(sizes)] / target.labels.length;
  return coding.count >= 5 * sizes.length && (agreeingRepeats(coding, target) ?? 0) * outsideLargest >= 10;
}

function isBareSubject(column: Column): boolean {
  const words = wordsOf(column);
  return words.length === 1 && SUBJECTS.has(words[0]);
}

function namedAsSubject(column: Column, many: boolean): boolean {
  const thing = identifiedThing(column);
  // "subject" with a few worded values is a school subject.
  if (!thing) return isBareSubject(column) && (many || isNumberColumn(column) || looksCoded(column));
  const noun = thing.words.at(-1);
  if (noun === undefined) return thing.certain;
  return SUBJECTS.has(noun) || (OWNERS.has(noun) && (many || thing.certain));
}

function evidenceOf(
  column: Column,
  coding: Coding,
  largest: number,
  target: Labelling | null,
): Evidence | null {
  const known = knownCount(column);
  const many = coding.count >= FEWEST_UNNAMED;
  if (namedAsSubject(column, many)) return 'subject-name';
  if (!many || hasWord(column, KINDS)) return null;
  const thing = identifiedThing(column);
  const inBlocks = liesInBlocks(coding);
  const equalSizes = largest * coding.count === known;
  const fewRowsEach = coding.count >= known / 10;
  if (thing && (inBlocks || (thing.certain && (equalSizes || fewRowsEach)))) return 'identifier-name';
  if (isNumberColumn(column)) return null;
  if ((inBlocks || equalSizes) && looksCoded(column)) return 'layout';
  return target && coding.count <= known / 2 && oneClassEach(coding, target) ? 'one-class-each' : null;
}

function worthCounting(column: Column): boolean {
  const named = identifiedThing(column) !== null || isBareSubject(column);
  if (isNumberColumn(column)) return named && wholeRange(column) !== null;
  return column.type !== 'ordinal' && (named || column.levels.length >= FEWEST_UNNAMED);
}

function asSubject(column: Column, target: Labelling | null): Subject[] {
  const coding = codeColumn(column);
  const subjects = coding.count;
  const sizes = countCodes(coding);
  const known = knownCount(column);
  const largest = sizes[argMax(sizes)];
  if (subjects < FEWEST_NAMED || subjects >= NEARLY_UNIQUE * known) return [];
  if (known < coding.codes.length / 2 || largest > known / 2) return [];
  // With one subject a class, the subject is what is predicted, and holding one out would hide its class.
  if (target && subjects < 2 * target.classes.length && agreeingRepeats(coding, target) !== null) return [];
  const evidence = evidenceOf(column, coding, largest, target);
  return evidence ? [{ column, subjects, evidence }] : [];
}

/**
 * The columns that identify a repeating subject, best first: by the evidence, then the coarsest, since a patient's
 * visits stay together if the patient does.
 */
export function findSubjects(columns: readonly Column[], target: Labelling | null): Subject[] {
  return columns
    .filter(worthCounting)
    .flatMap((column) => asSubject(column, target))
    .sort((a, b) => EVIDENCE.indexOf(a.evidence) - EVIDENCE.indexOf(b.evidence) || a.subjects - b.subjects);
}
