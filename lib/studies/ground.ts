// The datasets and algorithms that a study of the recommenders rests on.
import { InputError } from '@/lib/core/errors';
import { sharedGround, type SharedGround } from '@/lib/recommend/coverage';
import { foldOfFamily } from '@/lib/recommend/examples';
import { ALGORITHM_SETS } from '@/lib/recommend/performance';
import { SHORTLIST, type CorpusDataset } from '@/lib/recommend/types';
import type { Design } from './evidence-types';

const FEWEST_FAMILIES = 8;
const FEWEST_TO_LEARN_FROM = 2;

export function populationOf(
  corpus: readonly CorpusDataset[],
  population: Design['population'],
): CorpusDataset[] {
  return corpus.filter(({ tags }) => population === 'all' || tags.includes('uci-classic'));
}

/** Throws `InputError` where there is too little to hold anything out. */
export function groundOf(
  corpus: readonly CorpusDataset[],
  { algorithmSet, population }: Design,
): SharedGround {
  const tried = populationOf(corpus, population).filter(
    ({ trialSchedule }) => trialSchedule.rounds.length > 0,
  );
  const ground = sharedGround(tried, ALGORITHM_SETS[algorithmSet]);
  const folds = [...new Set(ground.datasets.map(({ family }) => family))].map(foldOfFamily);
  const canLearn = folds.every(
    (fold) => folds.filter((other) => other !== fold).length >= FEWEST_TO_LEARN_FROM,
  );
  if (folds.length >= FEWEST_FAMILIES && canLearn) {
    if (ground.algorithms.length >= SHORTLIST) return ground;
    throw new InputError(
      'too-few-algorithms',
      `Fewer than ${SHORTLIST} of these algorithms ran on most of the datasets.`,
    );
  }
  throw new InputError(
    'too-few-datasets',
    `Holding datasets out takes at least ${FEWEST_FAMILIES} unrelated ones, and this selection has ${folds.length}.`,
  );
}
