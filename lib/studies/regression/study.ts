import type { CorpusDataset } from '@/lib/recommend/types';
import { adjustPValues } from '@/lib/core/corrections';
import { fitOls, prepareDesign, type OlsFit, type Slope } from './ols';
import { outcomesOf, selectSample, type ExcludedMeasure } from './sample';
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
  fits: AlgorithmFit[];
  /** `values` follows `measures`, and `outcomes` follows `fits`. */
  datasets: { id: string; title: string; values: number[]; outcomes: number[] }[];
  families: number;
  excluded: ExcludedMeasure[];
  incomplete: number;
}

/** Uddin and Lu's regression of each algorithm's score on the meta-features. Throws `InputError` where it cannot be fitted. */
export function runStudy(corpus: readonly CorpusDataset[], view: StudyView): Study {
  const sample = selectSample(corpus, view);
  const design = prepareDesign(sample.predictors);
  const measures = sample.predictors.map(({ name }) => name);
  const families = sample.datasets.map(({ family }) => family);
  const datasets = sample.datasets.map(({ id, title, results, tuned }, row) => ({
    id,
    title,
    values: sample.predictors.map(({ values }) => values[row]),
    outcomes: outcomesOf(view.settings === 'tuned' ? tuned : results, sample.algorithms, view.outcome).map(
      Number,
    ),
  }));

  const plainFits = sample.algorithms.map((_, index) =>
    fitOls(
      design,
      datasets.map(({ outcomes }) => outcomes[index]),
      view.errors === 'clustered' ? families : undefined,
    ),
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
  const { excluded, incomplete } = sample;
  return { view, measures, fits, datasets, families: new Set(families).size, excluded, incomplete };
}
