// The text model: a linear SVM for each class on TF-IDF. It holds hashes of terms, and no text.
import { mean } from '@/lib/core/statistics';
import { countClasses } from '@/lib/table/rows';
import type { CategoryColumn } from '@/lib/table/types';
import { fitMachines, type Known, type Machine } from './solver';
import { wordPulls, type TellingWord } from './telling-words';
import { bagsOf } from './terms';
import { fitVocabulary, indexOf, weigh, type Vocabulary } from './vocabulary';

const TERMS = { most: 100_000, fewest: 4000, forAllClasses: 1_000_000 };

export interface TextModel extends Vocabulary {
  /** The classes that have a machine: of two, only the second. */
  readonly classes: readonly number[];
  readonly machines: readonly Machine[];
  /** For every class, the words that speak for it most. */
  readonly words: readonly (readonly TellingWord[])[];
}

export interface TextFit {
  readonly model: TextModel;
  /** For each machine, the training rows' scores by machines that never saw them. */
  readonly heldOut: readonly Float64Array[];
  /** How far those scores beat chance, in standard errors. */
  readonly evidence: number;
}

export function scoreCount(classCount: number): number {
  return classCount === 2 ? 1 : classCount;
}

/** The correlation of scores with a class, over its standard error where they are noise. */
function standardErrors(scores: Float64Array, labels: Int32Array, label: number, size: number): number {
  const centre = mean(scores);
  let [product, squares] = [0, 0];
  for (let i = 0; i < scores.length; i++) {
    if (labels[i] === label) product += scores[i] - centre;
    squares += (scores[i] - centre) ** 2;
  }
  const spread = Math.sqrt((squares / scores.length) * size * (1 - size / scores.length));
  return spread > 1e-9 ? product / spread : 0;
}

export function fitText({ codes, levels }: CategoryColumn, rows: Int32Array, known: Known): TextFit {
  const { labels, classCount } = known;
  const classes = classCount === 2 ? [1] : [...Array(classCount).keys()];
  const source = bagsOf(levels);
  const bags = Array.from(rows, (row) => source.of(codes[row]));
  const most = Math.min(TERMS.most, Math.max(TERMS.fewest, Math.floor(TERMS.forAllClasses / classes.length)));
  const counted = fitVocabulary(bags, most);
  const { machines, heldOut } = fitMachines(bags, counted, known, classes);

  const sizes = countClasses(labels, classCount);
  const each = classes.map((label, i) => standardErrors(heldOut[i], labels, label, sizes[label]));
  // Either all classes gain a little, or one gains more than the luckiest of so many would.
  const luckiest = Math.sqrt(2 * Math.log(classes.length));
  const evidence = Math.max(
    mean(each) * Math.sqrt(Math.max(1, classes.length - 1)),
    Math.max(...each) - luckiest,
  );
  const pulls = wordPulls(counted.vocabulary, counted.texts, source.spellings);
  const words =
    classCount === 2
      ? [pulls(machines[0], -1), pulls(machines[0], 1)]
      : machines.map((machine) => pulls(machine, 1));
  return { model: { ...counted.vocabulary, classes, machines, words }, heldOut, evidence };
}

/** The same shape, but every text scores 0. */
export function silence({ model, heldOut, evidence }: TextFit): TextFit {
  const machines = model.machines.map(() => ({ weights: new Float32Array(0), intercept: 0 }));
  const words = model.words.map(() => []);
  return {
    model: { terms: new Int32Array(0), idfs: new Float32Array(0), classes: model.classes, machines, words },
    heldOut: heldOut.map(({ length }) => new Float64Array(length)),
    evidence,
  };
}

/** For each machine, the scores of some rows. It reads their texts, so the column may have any levels. */
export function scoreText(
  model: TextModel,
  { codes, levels }: CategoryColumn,
  rows: Int32Array,
): Float64Array[] {
  const { idfs, machines } = model;
  const scores = machines.map(() => new Float64Array(rows.length));
  if (model.terms.length === 0) return scores.map((own, k) => own.fill(machines[k].intercept));
  const [source, index] = [bagsOf(levels), indexOf(model.terms)];
  let cells = { terms: new Int32Array(0), values: new Float32Array(0) };
  for (let i = 0; i < rows.length; i++) {
    const bag = source.of(codes[rows[i]]);
    if (bag.length > 2 * cells.terms.length)
      cells = { terms: new Int32Array(bag.length), values: new Float32Array(bag.length) };
    const { terms, values } = cells;
    const end = weigh(bag, index, idfs, cells, 0);
    for (let k = 0; k < machines.length; k++) {
      const { weights } = machines[k];
      let score = machines[k].intercept;
      for (let cell = 0; cell < end; cell++) score += values[cell] * weights[terms[cell]];
      scores[k][i] = score;
    }
  }
  return scores;
}
