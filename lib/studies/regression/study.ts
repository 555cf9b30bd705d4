import type { CorpusDataset } from '@/lib/recommend/types';
import { adjustPValues } from '@/lib/core/corrections';
import { findInfluential, type Influential } from './influence';
import { fitOls, prepareDesign, type OlsFit, type Slope } from './ols';
import { outcomesOf, selectSample, withoutDatasets, type ExcludedMeasure, type Sample } from './sample';
import type { Transform } from './transform';
import type { StudyView } from './view';

export interface Coefficient extends Slope {
  measure: string;
  /** `p` after the view's correction, over every slope of every algorithm in the study. */
  adjustedP: number;
}

export interface AlgorithmFit extends OlsFit {
  algorithm: string;
  slopes: Coefficient[];
}

export interface Study {
  view: StudyView;
  measures: string[];
  /** For each measure: what its coefficient is of. */
  transforms: Transform[];
  fits: AlgorithmFit[];
  /** `values` follows `measures`, untransformed, and `outcomes` follows `fits`. */
  datasets: { id: string; title: string; ownDataset?: string; values: number[]; outcomes: number[] }[];
  families: number;
  excluded: ExcludedMeasure[];
  incomplete: number;
  notes: string[];
  /** In this fit, and those that were taken out of it. */
  influential: Influential[];
  dropped: Influential[];
}

function fitSample(sample: Sample, view: StudyView): Study {
  const design = prepareDesign(sample.predictors);
  const measures = sample.predictors.map(({ name }) => name);
  const families = sample.datasets.map(({ family }) => family);
  const datasets = sample.datasets.map(({ id, title, own, metaFeatures, results, tuned, imported }) => {
    const scores = { ...(view.settings === 'tuned' ? tuned : results), ...imported };
    return {
      id,
      title,
      ownDataset: own?.datasetId,
      values: measures.map((measure) => Number(metaFeatures[measure])),
      outcomes: outcomesOf(scores, sample.algorithms, view.outcome).map(Number),
    };
  });

  const outcomes = sample.algorithms.map((_, index) => datasets.map((dataset) => dataset.outcomes[index]));
  const plainFits = outcomes.map((outcome) =>
    fitOls(design, outcome, view.errors === 'clustered' ? families : undefined),
  );
  const adjusted = adjustPValues(
    plainFits.flatMap(({ slopes }) => slopes.map(({ p }) => p)),
    view.correction,
  );
  const fits = plainFits.map((fit, index) => ({
    ...fit,
    algorithm: sample.algorithms[index],
    slopes: fit.slopes.map((slope, j) => ({
      ...slope,
      measure: measures[j],
      adjustedP: adjusted[index * measures.length + j],
    })),
  }));
  const { excluded, incomplete, notes } = sample;
  return {
    ...{ view, measures, fits, datasets, excluded, incomplete, notes },
    transforms: sample.predictors.map(({ transform }) => transform),
    families: new Set(families).size,
    influential: findInfluential(sample, design, outcomes),
    dropped: [],
  };
}

/** Uddin and Lu's regression of each algorithm's score on the meta-features. Throws `InputError` where it cannot be fitted. */
export function runStudy(corpus: readonly CorpusDataset[], view: StudyView): Study {
  const sample = selectSample(corpus, view);
  const study = fitSample(sample, view);
  if (view.influential === 'keep') return study;
  // Only once: every fit has datasets at its edge, and taking those out again and again would leave none.
  const ids = study.influential.map(({ id }) => id);
  return { ...fitSample(withoutDatasets(sample, ids), view), dropped: study.influential };
}
