import { once } from '@/lib/core/memo';
import { sum } from '@/lib/core/statistics';
import type { Metric } from '@/lib/evaluation/types';
import type { MetaFeatures } from '@/lib/measures/types';
import { averageRankMerits, examplesOf } from './examples';
import { PROFILE_MEASURES } from './familiarity';
import { forecast, utilitiesOf, type ForecastWeights } from './forecast';
import { fitForest } from './forest';
import { fitNetwork, NETWORK_INPUTS, type Smoothing } from './network';
import { scoreKey } from './performance';
import { runRace, type Entrants, type RaceWeights } from './race';
import type { CorpusDataset, RankedAlgorithm, RecommenderId } from './types';

/** Everything that is chosen by looking at results. */
export interface Calibration {
  smoothing: Smoothing;
  trials: RaceWeights & ForecastWeights;
}

export interface Question {
  features: MetaFeatures;
  /** Called only by the recommender that needs trials. */
  trials(): Pick<Entrants, 'schedule' | 'score'>;
}

export interface Answer {
  /** For each algorithm; larger is better. */
  merits: number[];
  details?: Partial<RankedAlgorithm>[];
  /** How much each meta-feature weighed. */
  influences: { measure: string; weight: number }[];
}

export type Recommenders = Record<RecommenderId, (question: Question) => Answer>;

/** A corpus dataset's recorded trials, as if they were being run. */
export function replay(
  { trials, trialSchedule }: CorpusDataset,
  algorithms: readonly string[],
  metric: Metric,
): Pick<Entrants, 'schedule' | 'score'> {
  const key = scoreKey(metric);
  return { schedule: trialSchedule, score: (algorithm, round) => trials[algorithms[algorithm]][key][round] };
}

/** The same code answers users and the held-out studies. It learns from `training` and `calibration` alone. */
export function fitRecommenders(
  training: readonly CorpusDataset[],
  algorithms: readonly string[],
  metric: Metric,
  calibration: Calibration,
): Recommenders {
  const examples = examplesOf(training, algorithms, metric);
  const averageRank = once(() => averageRankMerits(examples));
  const network = once(() => fitNetwork(examples, calibration.smoothing));
  const fittedForest = once(() => fitForest(examples, PROFILE_MEASURES));

  function forest({ features }: Question): Answer {
    const { merits, influences } = fittedForest()(features);
    return { merits, influences: PROFILE_MEASURES.map((measure, j) => ({ measure, weight: influences[j] })) };
  }

  return {
    'average-rank': () => ({ merits: averageRank(), influences: [] }),
    pnn({ features }) {
      const merits = network()(features);
      const sharpness = calibration.smoothing.perInput.map((factor) => factor ** -2);
      const total = sum(sharpness);
      return {
        merits,
        details: merits.map((relativePerformance) => ({ relativePerformance })),
        influences: NETWORK_INPUTS.map((measure, j) => ({ measure, weight: sharpness[j] / total })),
      };
    },
    forest,
    trials(question) {
      const [prior, trials] = [forest(question), question.trials()];
      if (trials.schedule.rounds.length === 0) return prior;
      const race = runRace({ ...trials, algorithms, metric, prior: prior.merits }, calibration.trials);
      const details = forecast(race, trials.schedule.rows, calibration.trials).map((expectation, index) => {
        const { trialScore, rounds } = race.standings[index];
        return { ...expectation, trial: { score: Math.min(1, Math.max(0, trialScore)), rounds } };
      });
      return { merits: utilitiesOf(race), details, influences: prior.influences };
    },
  };
}
