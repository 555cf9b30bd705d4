// Whether a text column is worth reading, and whether it gives the answer away.
import { createRandom } from '@/lib/core/random';
import { argMax, mean } from '@/lib/core/statistics';
import { quote } from '@/lib/core/wording';
import { lacksSpaces, wordsIn } from '@/lib/core/words';
import { fitText, type TextFit } from '@/lib/features/text/model';
import { isText, textWork } from '@/lib/features/text/size';
import { MOST_CHARACTERS } from '@/lib/features/text/terms';
import { allRows, countClasses, gatherInts, shuffleByClass } from '@/lib/table/rows';
import type { CategoryColumn, Column, Problem } from '@/lib/table/types';
import { columnStrengths } from './strength';

const SAMPLE = { mostRows: 2000, fewestRows: 200, characters: 500_000, rowsAClass: 10 };
const PARTS = 5;
/** In standard errors: noise reaches it in a few tables of 10,000. */
const SURE_EVIDENCE = 3.5;
/** How much more often a word occurs in its class than outside it, as a share of the rows. */
const MARKING = { restates: 0.99, suspicious: 0.8 };

type Labelling = Pick<Problem, 'labels' | 'classes'> & Partial<Pick<Problem, 'groups'>>;

/** The text model on equally many rows of each class. Equal texts share a part, so only words can score. */
function tryText(column: CategoryColumn, { labels, classes, groups }: Labelling) {
  const affordable = SAMPLE.characters / textWork([column], classes.length);
  const size = Math.max(SAMPLE.fewestRows, Math.min(SAMPLE.mostRows, affordable));
  const each = labels.length <= size ? size : Math.max(SAMPLE.rowsAClass, size / classes.length);
  const problem = {
    rows: labels.length,
    predictors: [],
    classes,
    labels,
    groups: null,
    times: null,
    folds: null,
  };
  const lists = shuffleByClass(problem, allRows(labels.length), createRandom(0, 'text'));
  const rows = Int32Array.from(lists.flatMap((list) => [...list.subarray(0, each)]));
  const partOf = new Map<number, number>();
  const parts = rows.map((row) => {
    const unit = groups ? groups[row] : column.codes[row] < 0 ? ~row : column.codes[row];
    if (!partOf.has(unit)) partOf.set(unit, partOf.size % PARTS);
    return partOf.get(unit) ?? 0;
  });
  const sample = { ...problem, rows: rows.length, labels: gatherInts(labels, rows) };
  return {
    rows,
    sample,
    fit: fitText(column, rows, { labels: sample.labels, classCount: classes.length, parts }),
  };
}

/** Phrases rather than codes or names. Equal ones may stay in one fold, as a subject's rows do, but are still read. */
export function isProse(column: Column): boolean {
  if (!isText(column)) return false;
  const first = column.levels.slice(0, 100).map((text) => text.slice(0, MOST_CHARACTERS));
  const lengths = first.map((text) => (lacksSpaces(text) ? wordsIn(text) : text.split(' ')).length);
  return mean(lengths) > 3;
}

/** Prose is read. Names and other short texts are read only where their words are measured to tell the class. */
export function isWorthReading(column: CategoryColumn, target: Labelling | null): boolean {
  // Dates whose order is in doubt are kept as text.
  if (!column.levels.slice(0, 100).some((text) => /\p{L}{3}/u.test(text) || lacksSpaces(text))) return false;
  return isProse(column) || (!!target && tryText(column, target).fit.evidence >= SURE_EVIDENCE);
}

/** The held-out answers as a column: the score of two classes, or the likeliest of more. */
function answersOf({ heldOut }: TextFit, { classes, rows }: Problem): Column {
  if (heldOut.length === 1) return { name: '', type: 'numeric', values: heldOut[0], missing: 0 };
  const codes = allRows(rows).map((row) => argMax(heldOut.map((scores) => scores[row])));
  return { name: '', type: 'nominal', codes, levels: classes, missing: 0 };
}

/** For each class but the least marked, which the others settle, the word that marks it best. Best first. */
function markers({ codes, levels }: CategoryColumn, { rows, sample, fit }: ReturnType<typeof tryText>) {
  const { labels, classes } = sample;
  const sizes = countClasses(labels, classes.length);
  const texts = Array.from(
    rows,
    (row) => new Set(wordsIn((levels[codes[row]] ?? '').slice(0, MOST_CHARACTERS))),
  );
  const best = fit.model.words.map((words, label) => {
    const markings = words.map(({ word }) => {
      let marking = 0;
      texts.forEach((held, i) => {
        if (held.has(word))
          marking += labels[i] === label ? 1 / sizes[label] : -1 / (texts.length - sizes[label]);
      });
      return marking;
    });
    const at = argMax(markings);
    return { label: classes[label], word: words.at(at)?.word ?? '', marking: markings.at(at) ?? 0 };
  });
  return best.sort((a, b) => b.marking - a.marking).slice(0, -1);
}

/** Text is often the strongest column by far. It is a leak where a single word stands for each class. */
export function judgeText(
  column: CategoryColumn,
  problem: Problem,
): { strength: number; restates?: string; suspicion?: string } {
  const trial = tryText(column, problem);
  const [strength] = columnStrengths({ ...trial.sample, predictors: [answersOf(trial.fit, trial.sample)] });
  if (strength < 0.75 || trial.fit.evidence < SURE_EVIDENCE) return { strength };
  const words = markers(column, trial);
  const marking = mean(words.map((each) => each.marking));
  const holds = `holds the word ${quote(words[0].word)} when the class is ${quote(words[0].label)}`;
  if (marking >= MARKING.restates) return { strength, restates: `${holds} and not otherwise` };
  return marking >= MARKING.suspicious
    ? { strength, suspicion: `nearly always ${holds}, and seldom otherwise` }
    : { strength };
}
