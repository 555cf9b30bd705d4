import { memoByIdentity } from '@/lib/core/memo';
import { MEASURES } from '@/lib/measures/registry';
import { fitMap, type MapAxis } from '@/lib/studies/map';
import { ALGORITHM_SETS, ranOn, relativePerformance, scoresOf, winnersOf } from '@/lib/recommend/performance';
import type { CorpusDataset } from '@/lib/recommend/types';
import type { OwnDatasetPoint } from '@/lib/server/views';
import { shorten } from './derived';

/** As much of a corpus dataset as the browser needs to list, filter and map it. */
export interface Entry {
  id: string;
  title: string;
  family: string;
  target: string;
  origin: string | null;
  tags: string[];
  /** Set for one of the user's own tables. */
  ownDataset?: string;
  /** In the order of the index's `measures`. */
  values: (number | null)[];
  winners: string[];
  bestAccuracy: number;
  /** Relative performance in whole percent, in the order of the index's `algorithms`. */
  relative: (number | null)[];
  place: number[];
}

export interface CorpusIndex {
  measures: string[];
  /** Those that ran on any dataset. */
  algorithms: string[];
  entries: Entry[];
  axes: MapAxis[];
}

export interface OwnPlace {
  id: string;
  name: string;
  place: number[];
}

const NAMED_LOADINGS = 3;

const mapOf = memoByIdentity((corpus: readonly CorpusDataset[]) =>
  fitMap(corpus.map(({ metaFeatures }) => metaFeatures)),
);

export const indexOf = memoByIdentity((corpus: readonly CorpusDataset[]): CorpusIndex => {
  const map = mapOf(corpus);
  const measures = MEASURES.map(({ id }) => id);
  const algorithms = ALGORITHM_SETS.all.filter((id) => corpus.some(({ results }) => id in results));
  const entries = corpus.map((dataset): Entry => {
    const { id, title, family, target, origin, tags, metaFeatures } = dataset;
    const ran = ranOn(dataset, algorithms);
    const scores = scoresOf(dataset, ran);
    const relative = relativePerformance(scores).map((share) => Math.floor(100 * share + 1e-9));
    return {
      id,
      title,
      family,
      target,
      origin,
      tags,
      ownDataset: dataset.own?.datasetId,
      values: measures.map((measure) =>
        metaFeatures[measure] == null ? null : shorten(metaFeatures[measure]),
      ),
      winners: winnersOf(dataset, ALGORITHM_SETS.all),
      bestAccuracy: shorten(Math.max(...scores)),
      relative: algorithms.map((id) => relative[ran.indexOf(id)] ?? null),
      place: map.place(metaFeatures).map((value) => shorten(value, 3)),
    };
  });
  return {
    measures,
    algorithms,
    entries,
    axes: map.axes.map((axis) => ({ ...axis, loadings: axis.loadings.slice(0, NAMED_LOADINGS) })),
  };
});

/** The user's datasets that are not in the corpus. */
export function placeOwn(corpus: readonly CorpusDataset[], points: readonly OwnDatasetPoint[]): OwnPlace[] {
  return points
    .filter(({ id }) => !corpus.some(({ own }) => own?.datasetId === id))
    .map(({ id, name, metaFeatures }) => ({ id, name, place: mapOf(corpus).place(metaFeatures) }));
}
