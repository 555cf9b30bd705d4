// Successive halving (Jamieson and Talwalkar, 2016) over the trials. After each round every algorithm's score is
// estimated from its trials, the corpus's prior and its usual learning curve, and the weakest leave.
import { mean, sum } from '@/lib/core/statistics';
import { FOLD_COUNT } from '@/lib/evaluation/folds';
import type { Metric } from '@/lib/evaluation/types';
import { placesIn } from './contenders';
import { bestFirst } from './performance';
import type { TrialSchedule } from './types';

/** The corpus holds no larger step from a trial's rows to the benchmark's, so curves are not followed further. */
const LONGEST_REACH = Math.log(32);
/** Puts a learning curve's term on the scale of the others, so that one penalty suits all weights. */
const CURVE_UNIT = 0.05;

/** What the corpus teaches about reading trials. */
export interface RaceWeights {
  /** How far an algorithm strays from its usual learning curve, for each e-fold of rows. */
  curveNoise: number;
  /** Of `TrialStanding.terms`: the gap in the trials, the prior, and having left early. */
  common: number[];
  /** By algorithm id: how much more than others it gains from more rows. */
  curves: Record<string, number>;
}

export interface Entrants {
  algorithms: readonly string[];
  metric: Metric;
  schedule: TrialSchedule;
  /** The forest's merit for each algorithm. */
  prior: readonly number[];
  /** Runs a trial, or looks one up. */
  score(algorithm: number, round: number): number;
}

export interface TrialStanding {
  rounds: number;
  /** Its mean score, adjusted for how hard its rounds were. */
  trialScore: number;
  /** Log of the benchmark's training rows over those of its trials. */
  reach: number;
  /** The standard error of `trialScore` as a guide to the benchmark, in units of one row's spread. */
  error: number;
  /** In units of `Race.noise`. */
  terms: number[];
  curveTerm: number;
  /** Larger is better; a softmax of these gives each algorithm's chance of being best. */
  utility: number;
}

export interface Race {
  standings: TrialStanding[];
  /** The spread of a difference between a leading trial score and the benchmark's. */
  noise: number;
}

/** The standard deviation of one row's hit or miss at this score. It never vanishes: a perfect trial is not certain. */
export function rowSpread(score: number, rows: number): number {
  const error = Math.min(0.5, Math.max(0, 1 - score)) + 1 / (rows + 2);
  return Math.sqrt(error * (1 - error));
}

/** `scores[algorithm]` has a value for each round that the algorithm took part in. */
function standingsAfter(entrants: Entrants, scores: number[][], weights: RaceWeights): Race {
  const { schedule, prior, algorithms, metric } = entrants;
  const wholeTraining = (schedule.rows * (FOLD_COUNT - 1)) / FOLD_COUNT;
  const worth = metric === 'accuracy' ? 1 : schedule.balance;
  const played = Math.max(...scores.map((own) => own.length));
  const finalists = scores.filter((own) => own.length === played);
  const rounds = schedule.rounds.slice(0, played).map(({ trainingRows, testRows }, round) => ({
    weight: testRows * trainingRows,
    variance: 1 / (testRows * worth),
    reach: Math.min(LONGEST_REACH, Math.max(0, Math.log(wholeTraining / trainingRows))),
    level: mean(finalists.map((own) => own[round])),
  }));
  const level =
    sum(rounds.map((round) => round.weight * round.level)) / sum(rounds.map((round) => round.weight));

  const summaries = scores.map((own) => {
    const total = sum(own.map((_, round) => rounds[round].weight));
    const average = (value: (round: number) => number) =>
      sum(own.map((_, round) => (rounds[round].weight * value(round)) / total));
    const reach = average((round) => rounds[round].reach);
    const variance = average((round) => (rounds[round].weight * rounds[round].variance) / total);
    const trialScore = level + average((round) => own[round] - rounds[round].level);
    return {
      rounds: own.length,
      trialScore,
      reach,
      doubt: Math.sqrt(variance + (weights.curveNoise * reach) ** 2),
    };
  });
  const benchmarkError = 1 / Math.sqrt(schedule.rows * worth);
  const best = Math.max(...summaries.map(({ trialScore }) => trialScore));
  const leastDoubt = Math.min(...summaries.map(({ doubt }) => doubt));
  const unit = Math.hypot(leastDoubt, benchmarkError);
  const noise = rowSpread(best, schedule.rows) * unit;
  const bestPrior = Math.max(...prior);

  // The noisier an algorithm's trials, the more its prior counts.
  const standings = summaries.map(({ doubt, ...summary }, index) => {
    const terms = [
      (summary.trialScore - best) / noise,
      (doubt * (prior[index] - bestPrior)) / unit,
      (doubt - leastDoubt) / unit,
    ];
    const curveTerm = (CURVE_UNIT * summary.reach) / unit;
    const utility =
      sum(terms.map((term, j) => term * weights.common[j])) +
      curveTerm * (weights.curves[algorithms[index]] ?? 0);
    return { ...summary, error: Math.hypot(doubt, benchmarkError), terms, curveTerm, utility };
  });
  return { standings, noise };
}

/** The schedule must have a round. */
export function runRace(entrants: Entrants, weights: RaceWeights): Race {
  const scores = entrants.algorithms.map((): number[] => []);
  let contenders = [...scores.keys()];
  entrants.schedule.rounds.forEach((_, round) => {
    const places = placesIn(entrants.schedule, round);
    if (places < contenders.length) {
      const utilities = standingsAfter(entrants, scores, weights).standings.map(({ utility }) => utility);
      contenders = bestFirst(utilities)
        .filter((index) => contenders.includes(index))
        .slice(0, places);
    }
    for (const index of contenders) scores[index].push(entrants.score(index, round));
  });
  return standingsAfter(entrants, scores, weights);
}
