// How many algorithms stay in each round of the trials. The corpus records every algorithm in every round, so a change
// here needs new evidence but no new results.
import type { TrialSchedule } from './types';

const ALL = Infinity;
const TINY_ROUND = 300;
export const LARGE_ROUND = 700;

/** Cheap rounds are noisy, so they drop algorithms later. The last count holds for the remaining rounds. */
const PLACES = {
  tiny: [ALL, ALL, ALL, ALL, ALL, 8, 8, 8, 8, 8, 5, 5, 5, 5, 5, 4],
  small: [ALL, 12, 8, 6, 5, 4],
  large: [ALL, 6, 4, 4, 3],
};

export function placesIn({ rows, rounds }: TrialSchedule, round: number): number {
  const size = Math.max(...rounds.map(({ trainingRows }) => trainingRows));
  const isTiny = size <= TINY_ROUND && rows <= 2 * TINY_ROUND;
  const places = PLACES[isTiny ? 'tiny' : size > LARGE_ROUND ? 'large' : 'small'];
  return places[Math.min(round, places.length - 1)];
}
