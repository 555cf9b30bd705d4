// Chooses the recommenders' settings from some datasets' results. The held-out studies call it inside each fold.
import { Matrix, solve } from 'ml-matrix';
import { argMax, quantile } from '@/lib/core/statistics';
import type { Metric } from '@/lib/evaluation/types';
import { examplesOf } from './examples';
import { PROFILE_MEASURES } from './familiarity';
import {
  A_POINT,
  chanceTerms,
  expectationsOf,
  levelTerms,
  softmax,
  utilitiesOf,
  type ForecastWeights,
} from './forecast';
import { fitForest } from './forest';
import { fitLogit } from './logit';
import { calibrateNetwork } from './network';
import { bestFirst } from './performance';
import { runRace, type Entrants, type Race, type RaceWeights } from './race';
import { replay, type Calibration } from './recommenders';
import { SHORTLIST, type CorpusDataset } from './types';

const CURVE_NOISES = [0.01, 0.02, 0.04];
const FIRST_WEIGHTS = [1, 1, 0];
/** An algorithm this far behind the best still counts a third as much as a winner. */
const NEAR_WIN = 0.003;

interface Case extends Entrants {
  scores: number[];
}

const tidy = (value: number) => Number(value.toPrecision(4));

/** The weights under which these races' utilities best pick the benchmark's winners. */
function refit(
  cases: Case[],
  algorithms: readonly string[],
  previous: RaceWeights,
): { weights: RaceWeights; loss: number } {
  const choices = cases.map((each) => ({
    options: runRace(each, previous).standings.map(({ terms, curveTerm }, own) => [
      ...terms,
      ...algorithms.map((_, index) => (index === own ? curveTerm : 0)),
    ]),
    shares: softmax(each.scores.map((score) => score / NEAR_WIN)),
  }));
  const { weights, loss } = fitLogit(choices, [...FIRST_WEIGHTS, ...algorithms.map(() => 0)]);
  const curves = Object.fromEntries(
    algorithms.map((id, index) => [id, tidy(weights[FIRST_WEIGHTS.length + index])]),
  );
  return {
    weights: {
      curveNoise: previous.curveNoise,
      common: weights.slice(0, FIRST_WEIGHTS.length).map(tidy),
      curves,
    },
    loss,
  };
}

/** The weights decide who stays in a race, so they are fitted twice: the second time on races run under the first. */
function fitRaceWeights(cases: Case[], algorithms: readonly string[]): RaceWeights {
  const fits = CURVE_NOISES.map((curveNoise) =>
    refit(cases, algorithms, { curveNoise, common: FIRST_WEIGHTS, curves: {} }),
  );
  return refit(cases, algorithms, fits[argMax(fits.map(({ loss }) => -loss))].weights).weights;
}

function fitLevel(cases: Case[], races: Race[]): number[] {
  const rows = races.map((race, index) => {
    const { leader, trialScore, terms } = levelTerms(race, cases[index].schedule.rows);
    return {
      terms: terms.map((term) => term / race.noise),
      gain: (cases[index].scores[leader] - trialScore) / race.noise,
    };
  });
  const terms = new Matrix(rows.map((row) => row.terms));
  const normal = terms.transpose().mmul(terms).add(Matrix.eye(terms.columns));
  return solve(normal, terms.transpose().mmul(Matrix.columnVector(rows.map((row) => row.gain))))
    .to1DArray()
    .map(tidy);
}

function fitForecastWeights(cases: Case[], weights: RaceWeights): ForecastWeights {
  const races = cases.map((each) => runRace(each, weights));
  const level = fitLevel(cases, races);
  const misses = races.flatMap((race, index) => {
    const { scores, schedule } = cases[index];
    const expectations = expectationsOf(race, schedule.rows, weights, level);
    // Ranges are fitted to the shortlist, since those are the ones that users act on.
    const leading = bestFirst(utilitiesOf(race)).slice(0, SHORTLIST);
    return leading.map(
      (algorithm) => (scores[algorithm] - expectations[algorithm].expected) / expectations[algorithm].spread,
    );
  });
  misses.sort((a, b) => a - b);
  const choices = races.flatMap((race, index) => {
    const { scores } = cases[index];
    return chanceTerms(race).map((terms, algorithm) => {
      const near = Number(Math.max(...scores) - scores[algorithm] <= A_POINT);
      return { options: [terms, terms.map(() => 0)], shares: [near, 1 - near] };
    });
  });
  return {
    level,
    misses: [tidy(quantile(misses, 0.1)), tidy(quantile(misses, 0.9))],
    chance: fitLogit(choices, choices[0].options[1]).weights.map(tidy),
  };
}

export function calibrate(
  training: readonly CorpusDataset[],
  algorithms: readonly string[],
  metric: Metric,
): Calibration {
  const examples = examplesOf(training, algorithms, metric);
  const forest = fitForest(examples, PROFILE_MEASURES);
  // Each prior comes from trees that never saw the family, so the weights learn how good it is on a new table.
  const cases = training.map((dataset, index) => ({
    ...replay(dataset, algorithms, metric),
    algorithms,
    metric,
    prior: forest(dataset.metaFeatures, dataset.family).merits,
    scores: examples[index].scores,
  }));
  const weights = fitRaceWeights(cases, algorithms);
  return {
    smoothing: calibrateNetwork(examples),
    trials: { ...weights, ...fitForecastWeights(cases, weights) },
  };
}
