// Smith and colleagues' network in two forms, trained and calibrated on some datasets and asked about others.
import { argMax, sum } from '@/lib/core/statistics';
import { weightedMean, type Example } from '@/lib/recommend/examples';
import { calibrateNetwork, fitNetwork, sweepWidths } from '@/lib/recommend/network';
import { bestFirst, relativePerformance } from '@/lib/recommend/performance';
import type { NetworkForm } from '../evidence-types';
import { winSharesOf, type Ranked } from '../track-record';

/** From a kernel that sees only the nearest pattern to one that weighs all nearly alike. */
export const WIDTHS = [0.05, 0.1, 0.14, 0.2, 0.25, 0.3, 0.35, 0.42, 0.5, 0.7, 1, 2];

export interface Answers {
  calibrated: Ranked[];
  /** For each of `WIDTHS`. */
  fixed: Ranked[][];
}

export const isHit = ({ scores, merits }: Ranked) => scores[argMax(merits)] === Math.max(...scores);

function squaredError({ scores, merits }: Ranked): number {
  return sum(winSharesOf(scores).map((share, k) => (share - merits[k]) ** 2));
}

/** A classifier is calibrated by its hits. Few datasets give many ties, which the squared error breaks. */
function widthWithMostHits(byWidth: Ranked[][]): number {
  const hits = byWidth.map((rankings) => rankings.filter(isHit).length);
  const byError = bestFirst(byWidth.map((rankings) => -sum(rankings.map(squaredError))));
  return byError[argMax(byError.map((width) => hits[width]))];
}

/** Without `calibration`, each training dataset is predicted from the other families in its place. */
export function askNetworks(
  training: readonly Example[],
  questions: readonly Example[],
  calibration?: readonly Example[],
): Record<NetworkForm, Answers> {
  const weightsOf = sweepWidths(training, WIDTHS);
  const sweep = (asked: readonly Example[], weights: number[][][], outputOf: typeof winSharesOf) => {
    const outputs = training.map(({ scores }) => outputOf(scores));
    return WIDTHS.map((_, width) =>
      asked.map(({ family, scores }, i) => ({
        family,
        scores,
        merits: weightedMean(outputs, weights[i][width]),
      })),
    );
  };
  const weights = questions.map(({ features }) => weightsOf(features));
  const checks = calibration ?? training;
  const checkWeights = checks.map(({ features, family }) =>
    weightsOf(features, calibration ? undefined : family),
  );
  const network = fitNetwork(training, calibrateNetwork(training, undefined, calibration));
  const votes = sweep(questions, weights, winSharesOf);
  return {
    relative: {
      calibrated: questions.map(({ family, scores, features }) => ({
        family,
        scores,
        merits: network(features),
      })),
      fixed: sweep(questions, weights, relativePerformance),
    },
    vote: { calibrated: votes[widthWithMostHits(sweep(checks, checkWeights, winSharesOf))], fixed: votes },
  };
}
