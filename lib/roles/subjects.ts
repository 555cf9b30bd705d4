// Columns that may say whose row it is, where one subject has several rows. lib/holdout measures whether they matter.
import { createRandom } from '@/lib/core/random';
import { argMax } from '@/lib/core/statistics';
import { rankColumn } from '@/lib/table/ranks';
import { allRows, countClasses, gatherInts, takeColumn } from '@/lib/table/rows';
import { isNumberColumn, type Column, type Problem } from '@/lib/table/types';
import { identifiedThing, NEARLY_UNIQUE } from './identifiers';
import { wordSet, wordsOf } from './names';
import { sampleGroups, varietyOf } from './sampling';
import { cellsOf, codeColumn, countCodes, distinctCount, wholeRange, type Coding } from './values';

export type Labelling = Pick<Problem, 'labels' | 'classes'>;

const SUBJECTS =
  wordSet(`subject subj patient participant respondent speaker person individual user customer client student pupil
  player athlete employee donor volunteer animal mouse rat writer signer listener panelist`);
/** These mean a subject only beside "id", "number" or the like: "household" alone may be a size. */
const OWNERS = wordSet(
  'p pt pat cust emp household hh family member account case child device session visit',
);

const FEWEST_VALUES = 5;
/** Holding out one of fewer values shifts the classes' shares, so that any category would look like a subject. */
const FEWEST_UNNAMED = 10;
const MANY_VALUES = 20;
/** Agreement in class, from 0 for chance to 1, from which the class varies with a column, and hardly within its values. */
const AGREEMENT = { some: 0.1, most: 0.6 };

export interface Proposal {
  column: Column;
  /** A sample by whole values. */
  rows: Int32Array;
  /** In the whole table, roughly. */
  values: number;
  /** How far rows with one value agree in class: 0 unless beyond chance, and at most 1. */
  kappa: number;
  /** Its values are names, with no order that a model could carry over to new ones. */
  isLabel: boolean;
  /** Many values with few rows each, or a class that hardly varies within one: unlike a category that new rows share. */
  likeSubject: boolean;
}

function repeats(coding: Coding, known: number): boolean {
  const sizes = countCodes(coding);
  const varied = coding.count >= FEWEST_VALUES && sizes[argMax(sizes)] <= known / 2;
  return varied && coding.count < NEARLY_UNIQUE * known && known >= coding.codes.length / 2;
}

/** How often a row has the class of another whose code is `step` lower: Cohen's kappa, and its standard error. */
function agreementOf({ codes, count }: Coding, { labels, classes }: Labelling, step = 0) {
  const chance =
    countClasses(labels, classes.length).reduce((sum, size) => sum + size ** 2, 0) / labels.length ** 2;
  const latest = new Int32Array(count).fill(-1);
  let [pairs, agreeing] = [0, 0];
  // In the file's order, a sort by class would pass for agreement.
  for (const row of createRandom(0, 'agreement').shuffle(allRows(codes.length))) {
    const other = codes[row] >= step ? latest[codes[row] - step] : -1;
    if (other >= 0) pairs++;
    if (other === labels[row]) agreeing++;
    if (codes[row] >= 0) latest[codes[row]] = labels[row];
  }
  return {
    kappa: (agreeing / pairs - chance) / (1 - chance),
    error: Math.sqrt(chance / (1 - chance) / pairs),
  };
}

/** With one value a class, the subject is what is predicted, and holding one out would hide its class. */
function standsForClass(coding: Coding, target: Labelling): boolean {
  return coding.count < 2 * target.classes.length && agreementOf(coding, target).kappa > 0.95;
}

function namedAsSubject(column: Column): boolean {
  if (column.type === 'ordinal' || (isNumberColumn(column) && !wholeRange(column))) return false;
  const thing = identifiedThing(column);
  const words = thing?.words ?? wordsOf(column);
  const noun = words.at(-1);
  if (noun === undefined) return thing?.certain ?? false;
  const many = () => distinctCount(column) >= MANY_VALUES;
  if (thing) return SUBJECTS.has(noun) || (OWNERS.has(noun) && (thing.certain || many()));
  // "subject" with a few worded values is a school subject.
  return (
    words.length === 1 &&
    SUBJECTS.has(noun) &&
    (isNumberColumn(column) || /\d/.test(column.levels[0]) || many())
  );
}

/** The repeating columns whose names say that they are subjects. The coarsest is first: it keeps the others together. */
export function namedSubjects(columns: readonly Column[], target: Labelling | null): Column[] {
  return columns
    .filter((column) => {
      const coding = namedAsSubject(column) && codeColumn(column);
      if (!coding || !repeats(coding, coding.codes.length - column.missing)) return false;
      return !target || !standsForClass(coding, target);
    })
    .sort((a, b) => distinctCount(a) - distinctCount(b));
}

/** Whether the values are names, and whether they are laid out as subjects' often are. */
function looksOf(column: Column, coding: Coding) {
  const { codes } = coding;
  let blocks = Math.min(1, codes.length);
  for (let row = 1; row < codes.length; row++) if (codes[row] !== codes[row - 1]) blocks++;
  const inBlocks = blocks <= 1.2 * coding.count;
  const named = identifiedThing(column) !== null;
  const range = (named || inBlocks) && wholeRange(column);
  return {
    isLabel: !isNumberColumn(column) || (!!range && (named || range.low === 0 || range.low === 1)),
    laidOut: named || inBlocks || new Set(countCodes(coding)).size === 1,
  };
}

function propose(column: Column, problem: Problem): Proposal | null {
  const variety = varietyOf(column);
  if (column.type === 'ordinal' || variety < FEWEST_VALUES || variety === Infinity) return null;
  if (!isNumberColumn(column) && column.levels.length < FEWEST_UNNAMED) return null;
  const { rows, groupShare } = sampleGroups(cellsOf(column), variety);
  const sample = takeColumn(column, rows);
  const coding = codeColumn(sample);
  const values = coding.count / groupShare;
  if (values < FEWEST_UNNAMED || !repeats(coding, rows.length - sample.missing)) return null;
  const { isLabel, laidOut } = looksOf(column, coding);
  // An amount repeats too, but seldom, or in a few round values.
  if (!isLabel && (values > 0.6 * problem.rows || variety < values / 3)) return null;
  const target = { labels: gatherInts(problem.labels, rows), classes: problem.classes };
  if (standsForClass(coding, target)) return null;

  const agreement = agreementOf(coding, target);
  const kappa = agreement.kappa > 3 * agreement.error ? agreement.kappa : 0;
  const many = values >= Math.max(MANY_VALUES, 2 * problem.classes.length);
  const fewRowsEach = values >= (3 * problem.rows) / values;
  const likeSubject = many && (kappa >= AGREEMENT.most || (kappa > 0 && fewRowsEach));
  const proposal = { column, rows, values, kappa, isLabel, likeSubject };
  if (isLabel || !isNumberColumn(sample))
    return likeSubject || laidOut || kappa >= (many ? AGREEMENT.some : AGREEMENT.most) ? proposal : null;
  if (!likeSubject) return null;
  // A measurement's neighbouring values agree about as well as its equal ones.
  const neighbours = agreementOf({ codes: rankColumn(sample.values).ranks, count: coding.count }, target, 1);
  return kappa - neighbours.kappa > Math.max(kappa / 2, AGREEMENT.some, 3 * agreement.error)
    ? proposal
    : null;
}

/** The columns worth measuring, whatever their names: labels before numbers, then by how well they fix the class. */
export function proposeSubjects(columns: readonly Column[], problem: Problem): Proposal[] {
  return columns
    .flatMap((column) => propose(column, problem) ?? [])
    .sort((a, b) => Number(b.isLabel) - Number(a.isLabel) || b.kappa - a.kappa);
}
