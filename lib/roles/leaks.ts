// Columns that give the answer away.
import { argMax, sum } from '@/lib/core/statistics';
import { isText } from '@/lib/features/text/size';
import { countClasses } from '@/lib/table/rows';
import { isNumberColumn, type Column, type Problem } from '@/lib/table/types';
import { columnStrengths } from './strength';
import { judgeText } from './text';
import { codeColumn, isBlank } from './values';
import { quoteAll } from '@/lib/core/wording';

export interface ColumnVerdict {
  column: Column;
  strength: number;
  /** How it restates the target, to follow its name in a sentence. */
  restates?: string;
  /** Why it looks too good, likewise. */
  suspicion?: string;
}

/** Exceptions that still count as slips, as a share of the rows outside the largest class. */
const RECODING_SLIPS = 0.01;
/** More are allowed for blanks: a real measurement can be nearly perfect, but whether it was taken cannot. */
const BLANK_SLIPS = 0.1;
const FEW_NUMBERS = 10;
/** With more columns than this that stand out, the table is easy, or laid out that way. */
const MOST_SUSPECTS = 3;
const WEAK = 0.25;

interface Context {
  problem: Problem;
  sizes: Int32Array;
  /** Natural log of the odds against a column matching the classes by luck, less that of the number of columns. */
  surprise: number;
}

function contextOf(problem: Problem): Context {
  const sizes = countClasses(problem.labels, problem.classes.length);
  const entropy = sum(Array.from(sizes, (size) => (-size / problem.rows) * Math.log(size / problem.rows)));
  const independent = problem.groups ? problem.groups[argMax(problem.groups)] + 1 : problem.rows;
  return { problem, sizes, surprise: independent * entropy - Math.log(problem.predictors.length) };
}

/** Whether a match with this many free choices of class would happen by luck less than once in 20,000 tables. */
function beyondLuck({ surprise, sizes }: Context, choices: number): boolean {
  return surprise - choices * Math.log(sizes.length) > 10;
}

/** The classes whose rows are marked, if each class is marked nearly always or nearly never. */
function markedClasses(context: Context, marked: (row: number) => boolean, slips: number): string[] | null {
  const { problem, sizes } = context;
  const counts = new Int32Array(sizes.length);
  for (let row = 0; row < problem.rows; row++) if (marked(row)) counts[problem.labels[row]]++;
  const exceptions = sum(counts.map((count, label) => Math.min(count, sizes[label] - count)));
  const fewer = Math.min(sum(counts), problem.rows - sum(counts));
  if (fewer < 5 || exceptions > slips * fewer || !beyondLuck(context, 2)) return null;
  return problem.classes.filter((_, label) => counts[label] > sizes[label] / 2);
}

function blankPattern(context: Context, column: Column): string | undefined {
  const blankFor = column.missing > 0 && markedClasses(context, (row) => isBlank(column, row), BLANK_SLIPS);
  return blankFor
    ? `is blank when the class is ${quoteAll(blankFor, 'or')} and filled in otherwise`
    : undefined;
}

/** An amount that exists for one class only, with zero in place of a blank. */
function zeroPattern(context: Context, column: Column): string | undefined {
  if (column.type !== 'numeric' || context.sizes.length > 2) return undefined;
  const zeroFor = markedClasses(context, (row) => column.values[row] === 0, RECODING_SLIPS);
  return zeroFor ? `is 0 when the class is ${quoteAll(zeroFor)} and not otherwise` : undefined;
}

/** Labels, or a few numbers, that each stand for one class. */
function recoding(context: Context, column: Column): string | undefined {
  const { problem, sizes } = context;
  const { codes, count } = codeColumn(column);
  const most = isNumberColumn(column) ? Math.max(FEW_NUMBERS, sizes.length) : Math.max(20, 5 * sizes.length);
  if (count > most || !beyondLuck(context, Math.max(1, count + 1 - sizes.length))) return undefined;
  const joint = new Int32Array((count + 1) * sizes.length);
  for (let row = 0; row < codes.length; row++) joint[(codes[row] + 1) * sizes.length + problem.labels[row]]++;
  let exceptions = problem.rows;
  for (let at = 0; at < joint.length; at += sizes.length)
    exceptions -= joint[at + argMax(joint, at, sizes.length)];
  const minority = problem.rows - sizes[argMax(sizes)];
  return exceptions <= RECODING_SLIPS * minority ? 'has values that each stand for one class' : undefined;
}

function alone(strength: number): string {
  return `predicts ${strength >= 0.995 ? 'perfectly' : 'nearly perfectly'} by itself`;
}

/** Marks columns that are all but perfect, or that stand far above the rest, alone or together. */
function markOutstanding(context: Context, verdicts: ColumnVerdict[]): void {
  if (!beyondLuck(context, 4)) return;
  const ranked = verdicts.filter(({ restates }) => !restates).sort((a, b) => b.strength - a.strength);
  const perfect = ranked.filter(({ strength }) => strength >= 0.97);
  if (perfect.length <= MOST_SUSPECTS)
    for (const verdict of perfect) verdict.suspicion ??= alone(verdict.strength);
  const strong = ranked.filter(({ strength }) => strength >= 0.8);
  const rest = ranked.slice(strong.length);
  // Several strong columns among middling ones are an easy table. Among weak ones, they must not hide each other.
  const restIsWeak = rest.length > 0 && rest[rest.length >> 1].strength < WEAK;
  strong.forEach((verdict, place) => {
    const next = restIsWeak ? rest[0] : place === 0 ? ranked[1] : undefined;
    if (
      next &&
      !isText(verdict.column) &&
      next.strength < 0.9 &&
      1 - next.strength >= 3 * (1 - verdict.strength)
    )
      verdict.suspicion ??= `predicts far better by itself than ${strong.length > 1 ? 'most other columns' : 'any other column'}`;
  });
}

/** Scores each predictor alone, and finds those that restate the target or come suspiciously close. */
export function judgeColumns(problem: Problem): ColumnVerdict[] {
  const context = contextOf(problem);
  const strengths = columnStrengths(problem);
  const blanks = problem.predictors.map((column) => blankPattern(context, column));
  const fewBlanks = blanks.filter(Boolean).length <= MOST_SUSPECTS;
  const verdicts = problem.predictors.map((column, index): ColumnVerdict => {
    const words = isText(column) ? judgeText(column, problem) : null;
    const [strength, blank] = [words?.strength ?? strengths[index], blanks[index]];
    // Among many classes, blanks that single out some of them leave the rest to be predicted.
    const byBlanks = problem.classes.length === 2 ? blank : undefined;
    const byValues =
      strength >= 0.75 ? (recoding(context, column) ?? zeroPattern(context, column)) : undefined;
    return {
      column,
      strength,
      restates: byBlanks ?? byValues ?? words?.restates,
      suspicion: (fewBlanks ? blank : undefined) ?? words?.suspicion,
    };
  });
  markOutstanding(context, verdicts);
  return verdicts;
}
