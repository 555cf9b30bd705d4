import { InputError } from '@/lib/core/errors';
import { MEASURES } from '@/lib/measures/registry';
import { oneForEachFamily } from '../comparison/families';
import { sharedGround } from '@/lib/recommend/coverage';
import { ALGORITHM_SETS, relativePerformance } from '@/lib/recommend/performance';
import type { CorpusDataset } from '@/lib/recommend/types';
import { withImported } from '../with-imported';
import { findRedundant, requireRows, type Predictor } from './ols';
import { transformed, transformFor, type Transform } from './transform';
import type { StudyView } from './view';

const uddinFeatures = (prefix: string) => [
  'attributes',
  'instances',
  'classRatio',
  ...['Mean', 'Sd', 'Skewness', 'Kurtosis'].map((statistic) => prefix + statistic),
];

const PREDICTOR_SETS: Record<StudyView['predictors'], string[]> = {
  plain: uddinFeatures('scaled'),
  weighted: uddinFeatures('weighted'),
  smith: MEASURES.filter(({ paper }) => paper !== 'uddin').map(({ id }) => id),
};

const IMBALANCED_BELOW = 1 / 3;
const RULED_FROM = 0.95;
/** A measure that is undefined more often than this would cost more datasets than it is worth. */
const MOST_UNDEFINED = 0.2;

export interface ExcludedMeasure {
  measure: string;
  reason: 'undefined' | 'constant' | 'collinear';
}

/** The datasets, algorithms and predictors that a view is fitted on. */
export interface Sample {
  datasets: CorpusDataset[];
  algorithms: string[];
  /** Their values are as fitted: after their transforms. */
  predictors: (Predictor & { transform: Transform })[];
  excluded: ExcludedMeasure[];
  /** Datasets that passed the filters but lack one of the predictors. */
  incomplete: number;
  /** What imported algorithms did to the selection. */
  notes: string[];
}

/** The scores of one dataset, whether from the corpus or a user's. */
type Results = Readonly<
  Record<string, { accuracy: number | null; balancedAccuracy: number | null } | undefined>
>;

/** Each algorithm's outcome in points from 0 to 100, or null where the results do not give it. */
export function outcomesOf(
  results: Results,
  algorithms: readonly string[],
  outcome: StudyView['outcome'],
): (number | null)[] {
  const scores = algorithms.map(
    (id) => results[id]?.[outcome === 'balanced-accuracy' ? 'balancedAccuracy' : 'accuracy'] ?? null,
  );
  if (outcome !== 'relative-performance') return scores.map((score) => (score === null ? null : 100 * score));
  if (!scores.every((score) => score !== null)) return scores.map(() => null);
  return relativePerformance(scores).map((share) => 100 * share);
}

function isImbalanced({ metaFeatures: { minClassPct, maxClassPct } }: CorpusDataset): boolean {
  // The tolerance keeps a split of exactly 25:75 whichever way its division rounds.
  return (minClassPct ?? 0) / (maxClassPct ?? 100) < IMBALANCED_BELOW - 1e-9;
}

function algorithmsOf(corpus: readonly CorpusDataset[], view: StudyView): string[] {
  const chosen = sharedGround(corpus, ALGORITHM_SETS[view.algorithms]).algorithms;
  if (view.settings === 'default') return chosen;
  const tuned = chosen.filter((id) => corpus.some((dataset) => id in dataset.tuned));
  if (tuned.length > 0) return tuned;
  throw new InputError(
    'no-tuned-results',
    'The corpus has no tuned results for these algorithms. Choose their default settings or other algorithms.',
  );
}

/** As in SPSS, a dataset that lacks a predictor is left out, as is a predictor that adds nothing to those before it. */
export function selectSample(corpus: readonly CorpusDataset[], view: StudyView): Sample {
  const ours = algorithmsOf(corpus, view);
  const eligible = corpus.filter(
    (dataset) =>
      (view.predictors === 'smith' || dataset.metaFeatures.classes === 2) &&
      ours.every((id) => id in dataset[view.settings === 'tuned' ? 'tuned' : 'results']) &&
      (view.imbalanced === 'keep' || !isImbalanced(dataset)) &&
      (view.ruled === 'keep' || (dataset.results.oner?.accuracy ?? 0) < RULED_FROM),
  );

  const excluded: ExcludedMeasure[] = [];
  const measures = PREDICTOR_SETS[view.predictors].filter((measure) => {
    const lacking = eligible.filter(({ metaFeatures }) => metaFeatures[measure] == null).length;
    if (lacking <= MOST_UNDEFINED * eligible.length) return true;
    excluded.push({ measure, reason: 'undefined' });
    return false;
  });
  const complete = eligible.filter(({ metaFeatures }) =>
    measures.every((measure) => metaFeatures[measure] != null),
  );
  const thinned = (some: CorpusDataset[]) => (view.family === 'one' ? oneForEachFamily(some) : some);
  const {
    algorithms,
    notes,
    datasets: scored,
  } = withImported(
    { algorithms: ours, datasets: complete },
    view.imported,
    view.outcome === 'balanced-accuracy' ? view.outcome : 'accuracy',
    (some) => thinned(some).length >= measures.length + 2,
  );
  const datasets = thinned(scored);
  const described = measures.map((name) => {
    const values = datasets.map(({ metaFeatures }) => Number(metaFeatures[name]));
    const transform = view.skewed === 'log' ? transformFor(values) : 'none';
    return { name, transform, values: values.map((value) => transformed(value, transform)) };
  });
  const incomplete = eligible.length - complete.length;
  return withoutRedundant({ datasets, algorithms, predictors: described, excluded, incomplete, notes });
}

function withoutRedundant(sample: Sample): Sample {
  const [predictors, excluded] = [[...sample.predictors], [...sample.excluded]];
  // With too few rows every predictor would look collinear.
  requireRows(sample.datasets.length, predictors.length);
  for (let found = findRedundant(predictors); found; found = findRedundant(predictors)) {
    const [{ name }] = predictors.splice(found.index, 1);
    excluded.push({ measure: name, reason: found.reason });
  }
  return { ...sample, predictors, excluded };
}

export function withoutDatasets(sample: Sample, ids: readonly string[]): Sample {
  const stays = (_: unknown, row: number) => !ids.includes(sample.datasets[row].id);
  return withoutRedundant({
    ...sample,
    datasets: sample.datasets.filter(stays),
    predictors: sample.predictors.map((predictor) => ({
      ...predictor,
      values: predictor.values.filter(stays),
    })),
  });
}
