import { once } from '@/lib/core/memo';
import { learnerById } from '@/lib/learners/registry';
import type { MetaFeatures } from '@/lib/measures/types';
import { foldOfFamily } from '@/lib/recommend/examples';
import { similarities, unfamiliarity } from '@/lib/recommend/familiarity';
import { calibrationFor, type Knowledge } from '@/lib/recommend/knowledge';
import { fitPercentiles } from '@/lib/recommend/percentiles';
import { bestFirst, winnersOf } from '@/lib/recommend/performance';
import { fitRecommenders, type Answer } from '@/lib/recommend/recommenders';
import { teachersFor, type Origin } from '@/lib/recommend/teachers';
import { planTrials, runTrial } from '@/lib/recommend/trials';
import {
  CORPUS_METRICS,
  SHORTLIST,
  type CorpusDataset,
  type Recommendation,
  type RecommenderId,
} from '@/lib/recommend/types';
import { learnersOf } from './candidates';
import { estimateSeconds, type Analysis } from './pipeline';
import type { Description } from './report';

const NEIGHBOURS = 5;
const INFLUENCES = 5;

function placeInfluences(
  { influences }: Answer,
  features: MetaFeatures,
  corpus: CorpusDataset[],
): Recommendation['influences'] {
  const heaviest = influences.toSorted((a, b) => b.weight - a.weight).slice(0, INFLUENCES);
  const place = fitPercentiles(
    corpus.map((dataset) => dataset.metaFeatures),
    heaviest.map(({ measure }) => measure),
  );
  const percentiles = place(features);
  return heaviest.map((influence, j) => ({
    ...influence,
    percentile: features[influence.measure] === null ? null : percentiles[j],
  }));
}

export function recommendFor(
  analysis: Analysis,
  { metaFeatures }: Description,
  knowledge: Knowledge,
  recommender: RecommenderId,
  origin?: Origin,
): Recommendation {
  const start = performance.now();
  const { task, seed, options } = analysis;
  const metric = CORPUS_METRICS.find((known) => known === analysis.metric) ?? 'auc';
  const algorithms = learnersOf(options).map(({ id }) => id);
  const { datasets: corpus, match, note } = teachersFor(knowledge, task.problem, origin);
  const { whole, heldOut } = calibrationFor(knowledge.calibrations, algorithms, metric);
  const calibration = match ? heldOut[foldOfFamily(match.family)] : whole;

  const trials = once(() => planTrials(task.problem, seed));
  const answer = fitRecommenders(corpus, algorithms, metric, calibration)[recommender]({
    features: metaFeatures,
    trials: () => ({
      schedule: trials().schedule,
      score: (index, round) => runTrial(trials(), learnerById(algorithms[index]), round).score(metric),
    }),
  });
  const ranking = bestFirst(answer.merits).map((index) => ({
    algorithm: algorithms[index],
    ...answer.details?.[index],
    expectedSeconds: estimateSeconds(analysis, { algorithm: algorithms[index], tuned: false }),
  }));
  const rounds = recommender === 'trials' ? trials().schedule.rounds : [];
  const largest = rounds.toSorted((a, b) => b.trainingRows - a.trainingRows).at(0);
  const alike = similarities(metaFeatures, corpus);
  return {
    recommender,
    metric,
    ranking,
    shortlist: ranking.slice(0, SHORTLIST).map(({ algorithm }) => algorithm),
    neighbours: bestFirst(alike)
      .slice(0, NEIGHBOURS)
      .map((index) => {
        const { id, title, own } = corpus[index];
        return {
          id,
          title,
          similarity: alike[index],
          winners: winnersOf(corpus[index], algorithms, metric),
          ...(own && { own: true }),
        };
      }),
    influences: placeInfluences(answer, metaFeatures, corpus),
    trials: largest
      ? { rounds: rounds.length, trainingRows: largest.trainingRows, testRows: largest.testRows }
      : null,
    unfamiliar: unfamiliarity(metaFeatures, corpus, Math.max(...alike)),
    corpusMatch: match && { id: match.id, title: match.title },
    corpus: { datasets: corpus.length, own: corpus.filter(({ own }) => own).length, note },
    seconds: (performance.now() - start) / 1000,
  };
}
