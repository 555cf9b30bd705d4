import type { Study } from './study';
import { isSignificant } from './view';
import { algorithmNames } from './words';

export type Agreement = 'agrees' | 'partly' | 'differs' | 'untested';

export interface PaperComparison {
  agreement: Agreement;
  text: string;
}

const PAPER_FINDS_KURTOSIS_FOR = ['svm', 'logistic-regression', 'knn'];
const PAPER_FINDS_LITTLE_FOR = ['decision-tree', 'random-forest'];

/** Whether a study bears out Uddin and Lu's main finding. */
export function compareWithPaper({ view, measures, fits }: Study): PaperComparison {
  const claim =
    'Uddin and Lu found that higher kurtosis lowers the accuracy of the SVM, logistic regression and kNN, and matters little to the trees.';
  const kurtosis = measures.findIndex((id) => id === 'scaledKurtosis' || id === 'weightedKurtosis');
  const tested = PAPER_FINDS_KURTOSIS_FOR.every((id) => fits.some(({ algorithm }) => algorithm === id));
  if (kurtosis < 0 || !tested || view.outcome !== 'accuracy') {
    return {
      agreement: 'untested',
      text: `${claim} Testing that takes their features, their algorithms and plain accuracy.`,
    };
  }
  const having = (ids: string[], sign: number) =>
    fits
      .filter(
        ({ algorithm, slopes }) =>
          ids.includes(algorithm) &&
          isSignificant(slopes[kurtosis]) &&
          Math.sign(slopes[kurtosis].b) === sign,
      )
      .map(({ algorithm }) => algorithm);
  const [negative, positive] = [-1, 1].map((sign) => having(PAPER_FINDS_KURTOSIS_FOR, sign));
  const neither = PAPER_FINDS_KURTOSIS_FOR.filter((id) => !negative.includes(id) && !positive.includes(id));
  const trees = [-1, 1].flatMap((sign) => having(PAPER_FINDS_LITTLE_FOR, sign));
  const here = [
    negative.length > 0 && `significantly negative for ${algorithmNames(negative)}`,
    positive.length > 0 && `significantly positive for ${algorithmNames(positive)}`,
    neither.length > 0 &&
      `not significant for ${neither.length === 3 ? 'any of the three' : algorithmNames(neither, 'disjunction')}`,
  ].filter((part) => part !== false);
  const ofTrees =
    trees.length > 0
      ? `It is significant for ${algorithmNames(trees)}.`
      : 'For the trees it is not significant.';
  const complete = negative.length === PAPER_FINDS_KURTOSIS_FOR.length && trees.length === 0;
  return {
    agreement: complete ? 'agrees' : negative.length > 0 ? 'partly' : 'differs',
    text: `${claim} Here kurtosis is ${here.join(', and ')}. ${ofTrees}`,
  };
}
