// The recommenders' record, held out.
import { mean, sum } from '@/lib/core/statistics';
import type { Metric } from '@/lib/evaluation/types';
import { calibrate } from '@/lib/recommend/calibration';
import { FAMILY_FOLDS, foldOfFamily } from '@/lib/recommend/examples';
import { A_POINT } from '@/lib/recommend/forecast';
import { bestFirst, scoresOf } from '@/lib/recommend/performance';
import { fitRecommenders, replay, type Answer, type Calibration } from '@/lib/recommend/recommenders';
import { RECOMMENDERS, SHORTLIST, type CorpusDataset, type RecommenderId } from '@/lib/recommend/types';
import { groundOf } from './ground';
import type { Design, Study } from './evidence-types';
import { chanceOf, rounded, scoreRankings, type Ranked } from './track-record';

const RELIABILITY_BINS = 10;
const NO_COST = { usesTrials: false, costShare: 0, meanSeconds: 0, mostSeconds: 0 };

/**
 * Every dataset's answers from models, scaling and calibration that saw nothing of its family. Each fold is
 * calibrated here, unless calibrations that never saw it are given.
 */
export function answerHeldOut(
  datasets: readonly CorpusDataset[],
  algorithms: readonly string[],
  metric: Metric,
  given?: readonly Calibration[],
) {
  const folds = Array.from({ length: FAMILY_FOLDS }, (_, fold) => {
    const training = datasets.filter(({ family }) => foldOfFamily(family) !== fold);
    const calibration = given?.[fold] ?? calibrate(training, algorithms, metric);
    return { calibration, recommenders: fitRecommenders(training, algorithms, metric, calibration) };
  });
  const answersOf = (recommender: RecommenderId) =>
    datasets.map((dataset) =>
      folds[foldOfFamily(dataset.family)].recommenders[recommender]({
        features: dataset.metaFeatures,
        trials: () => replay(dataset, algorithms, metric),
      }),
    );
  return { answersOf, calibrations: folds.map(({ calibration }) => calibration) };
}

function costOf(datasets: readonly CorpusDataset[], algorithms: readonly string[], answers: Answer[]) {
  const seconds = datasets.map(({ trials }, i) =>
    sum(
      algorithms.map((id, index) =>
        sum(trials[id].seconds.slice(0, answers[i].details?.[index].trial?.rounds ?? 0)),
      ),
    ),
  );
  const benchmark = sum(datasets.flatMap(({ results }) => algorithms.map((id) => results[id].seconds)));
  return {
    usesTrials: true,
    costShare: rounded(sum(seconds) / benchmark),
    meanSeconds: rounded(mean(seconds)),
    mostSeconds: rounded(Math.max(...seconds)),
  };
}

/** Chances are checked for every algorithm, and ranges for the shortlisted ones. */
function reliabilityOf(allScores: number[][], answers: Answer[]): Study['reliability'] {
  const claims = answers.flatMap(({ details = [], merits }, i) =>
    details.map(({ chance = 0, range = [0, 0] }, index) => {
      const score = allScores[i][index];
      return {
        chance,
        near: Number(Math.max(...allScores[i]) - score <= A_POINT),
        covered: Number(range[0] <= score && score <= range[1]),
        shortlisted: bestFirst(merits).indexOf(index) < SHORTLIST,
      };
    }),
  );
  const binOf = (chance: number) => Math.min(RELIABILITY_BINS - 1, Math.floor(chance * RELIABILITY_BINS));
  const bins = Array.from({ length: RELIABILITY_BINS }, (_, bin) =>
    claims.filter(({ chance }) => binOf(chance) === bin),
  )
    .filter((own) => own.length > 0)
    .map((own) => ({
      stated: rounded(mean(own.map(({ chance }) => chance))),
      observed: rounded(mean(own.map(({ near }) => near))),
      count: own.length,
    }));
  return {
    bins,
    rangeCoverage: rounded(mean(claims.filter((claim) => claim.shortlisted).map((claim) => claim.covered))),
  };
}

/** Also gives each fold's calibration, which serves an upload that is itself in the corpus. */
export function runStudy(
  corpus: readonly CorpusDataset[],
  design: Design,
  given?: readonly Calibration[],
): { study: Study; calibrations: Calibration[] } {
  const { metric } = design;
  const { algorithms, datasets } = groundOf(corpus, design);
  const scores = datasets.map((dataset) => scoresOf(dataset, algorithms, metric));
  const { answersOf, calibrations } = answerHeldOut(datasets, algorithms, metric, given);
  const rankingsOf = (answers: Answer[]): Ranked[] =>
    answers.map(({ merits }, i) => ({ family: datasets[i].family, scores: scores[i], merits }));
  const averageRank = rankingsOf(answersOf('average-rank'));
  const withTrials = answersOf('trials');
  const study = {
    ...design,
    algorithms,
    datasets: datasets.length,
    families: new Set(datasets.map(({ family }) => family)).size,
    chance: chanceOf(scores),
    heldOut: RECOMMENDERS.map((recommender) => ({
      recommender,
      ...scoreRankings(
        rankingsOf(recommender === 'trials' ? withTrials : answersOf(recommender)),
        averageRank,
      ),
      ...(recommender === 'trials' ? costOf(datasets, algorithms, withTrials) : NO_COST),
    })),
    reliability: reliabilityOf(scores, withTrials),
  };
  return { study, calibrations };
}
