// Columns that say whose row it is, where one subject has several rows.
import { argMax } from '@/lib/core/statistics';
import { countClasses } from '../rows';
import { isNumberColumn, type Column } from '../types';
import { identifiedThing, NEARLY_UNIQUE } from './identifiers';
import { wordSet, wordsOf } from './names';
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
/** An "id" of one of these is a category's code, which new rows will share. */
const KINDS =
  wordSet(`area region zone city country state county district location place zip postal type kind class
  category cat model brand product item department dept channel source status level grade package plan campaign`);

const FEWEST_NAMED = 5;
const FEWEST_UNNAMED = 20;

const Evidence = { none: 0, layout: 1, identifierName: 2, subjectName: 3 } as const;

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

/** Whether rows that share a value always share a class, where chance would often have them differ. */
function fixesClass({ codes, count }: Coding, { labels, classes }: Labelling): boolean {
  const classOf = new Int32Array(count).fill(-1);
  let repeats = 0;
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code < 0) continue;
    if (classOf[code] < 0) classOf[code] = labels[row];
    else if (classOf[code] === labels[row]) repeats++;
    else return false;
  }
  const sizes = countClasses(labels, classes.length);
  return count >= 5 * classes.length && repeats * (1 - sizes[argMax(sizes)] / labels.length) >= 10;
}

function assess(column: Column, target: Labelling | null): { evidence: number; subjects: number } {
  const none = { evidence: Evidence.none, subjects: 0 };
  const labelled = column.type === 'nominal' || column.type === 'text';
  const thing = identifiedThing(column);
  const words = thing?.words ?? wordsOf(column);
  const noun = words.at(-1) ?? '';
  const bareNoun = !thing && words.length === 1 && SUBJECTS.has(noun);
  const named = thing !== null || bareNoun;
  if (labelled ? !named && column.levels.length < FEWEST_UNNAMED : !named || !wholeRange(column)) return none;

  const coding = codeColumn(column);
  const subjects = coding.count;
  const sizes = countCodes(coding);
  const known = knownCount(column);
  const largest = sizes[argMax(sizes)];
  const fewest = Math.max(FEWEST_NAMED, 2 * (target?.classes.length ?? 0));
  if (subjects < fewest || subjects >= NEARLY_UNIQUE * known) return none;
  if (known < coding.codes.length / 2 || largest > known / 2) return none;

  const found = (evidence: number) => ({ evidence, subjects });
  const many = subjects >= FEWEST_UNNAMED;
  const regular = liesInBlocks(coding) || largest * subjects === known;
  if (thing && (words.length === 0 ? thing.certain : SUBJECTS.has(noun))) return found(Evidence.subjectName);
  if (thing && OWNERS.has(noun) && (many || thing.certain)) return found(Evidence.subjectName);
  if (bareNoun && (many || !labelled || looksCoded(column))) return found(Evidence.subjectName);
  if (!many || wordsOf(column).some((word) => KINDS.has(word))) return none;
  if (thing && (regular || (thing.certain && subjects >= known / 10))) return found(Evidence.identifierName);
  if (labelled && regular && looksCoded(column)) return found(Evidence.layout);
  return labelled && target && subjects <= known / 2 && fixesClass(coding, target)
    ? found(Evidence.layout)
    : none;
}

/**
 * The columns that identify a repeating subject, best first: by the evidence, then the coarsest, since a patient's
 * visits stay together if the patient does.
 */
export function findSubjects(columns: readonly Column[], target: Labelling | null) {
  return columns
    .map((column) => ({ column, ...assess(column, target) }))
    .filter(({ evidence }) => evidence > Evidence.none)
    .sort((a, b) => b.evidence - a.evidence || a.subjects - b.subjects);
}
