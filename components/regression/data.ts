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

export function observeOwn(
  points: readonly OwnDatasetPoint[],
  { view, measures, fits }: Study,
): OwnObservation[] {
  const algorithms = fits.map(({ algorithm }) => algorithm);
  return points
    .filter(({ metaFeatures }) => view.predictors === 'smith' || metaFeatures.classes === 2)
    .map(({ id, name, metaFeatures, metric, results }) => {
      // An analysis for balanced accuracy decides against the priors, so its scores compare with the corpus's
      // balanced accuracy alone; any other analysis's compare with plain accuracy alone.
      const comparable = (metric === 'balanced-accuracy') === (view.outcome === 'balanced-accuracy');
      const matching = results.filter(({ tuned }) => comparable && tuned === (view.settings === 'tuned'));
      return {
        id,
        title: name,
        values: measures.map((measure) => metaFeatures[measure] ?? null),
        outcomes: outcomesOf(
          Object.fromEntries(matching.map((result) => [result.algorithm, result])),
          algorithms,
          view.outcome,
        ),
      };
    });
}
