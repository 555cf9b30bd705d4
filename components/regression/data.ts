import { cachedByView, shorten } from '@/components/corpus/derived';
import { InputError } from '@/lib/core/errors';
import { describeStudy, type Findings } from '@/lib/studies/regression/findings';
import { outcomesOf } from '@/lib/studies/regression/sample';
import { runStudy, type Study } from '@/lib/studies/regression/study';
import type { StudyView } from '@/lib/studies/regression/view';
import type { OwnDatasetPoint } from '@/lib/server/views';

export type Regression = { study: Study; findings: Findings } | { problem: string };

/** A user's dataset, laid out as the study's are. */
export interface OwnObservation {
  id: string;
  title: string;
  values: (number | null)[];
  outcomes: (number | null)[];
  /** Why it has no place at all among these features. */
  unplaced?: string;
}

export const regressionOf = cachedByView((corpus, view: StudyView): Regression => {
  try {
    const study = runStudy(corpus, view);
    const datasets = study.datasets.map((dataset) => ({
      ...dataset,
      values: dataset.values.map((value) => shorten(value)),
      outcomes: dataset.outcomes.map((value) => shorten(value)),
    }));
    return { study: { ...study, datasets }, findings: describeStudy(study) };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
});

/** The score that compares with the corpus's: accuracy of plain decisions, balanced accuracy of those against the priors. */
function comparable({ metric }: OwnDatasetPoint, result: OwnDatasetPoint['results'][number]) {
  return metric === 'balanced-accuracy'
    ? { accuracy: result.plainAccuracy ?? null, balancedAccuracy: result.balancedAccuracy }
    : { accuracy: result.accuracy, balancedAccuracy: null };
}

/** The user's datasets that are not in the fit. */
export function observeOwn(
  points: readonly OwnDatasetPoint[],
  { view, measures, fits, datasets }: Study,
): OwnObservation[] {
  const algorithms = fits.map(({ algorithm }) => algorithm);
  return points
    .filter(({ id }) => !datasets.some(({ ownDataset }) => ownDataset === id))
    .map((point) => {
      const { id, name, metaFeatures, results } = point;
      const matching = results.filter(({ tuned }) => tuned === (view.settings === 'tuned'));
      const scores = Object.fromEntries(
        matching.map((result) => [result.algorithm, comparable(point, result)]),
      );
      const isPlaced = view.predictors === 'smith' || metaFeatures.classes === 2;
      return {
        id,
        title: name,
        values: measures.map((measure) => (isPlaced ? (metaFeatures[measure] ?? null) : null)),
        outcomes: outcomesOf(scores, algorithms, view.outcome),
        ...(!isPlaced && { unplaced: `it has ${metaFeatures.classes} classes` }),
      };
    });
}
