// Who goes on after a round of a race. Learning curves flatten, so an algorithm's latest gain bounds its next
// (Sabharwal, Samulowitz and Tesauro, 2016), and each round has fewer places (Jamieson and Talwalkar, 2016).
import { clamp, sum } from '@/lib/core/statistics';
import type { Course } from '@/lib/evaluation/course';
import { meritOf, type Metric } from '@/lib/evaluation/types';
import type { LearningPoint, SampleReason } from './report';

/** After the first telling round, the second, and each later one. */
const PLACES = [8, 5, 3];
/** A round's gain over the one before. An error that falls with the root of the rows halves it. */
const SHRINKING = { usual: 0.5, least: 0.25 };
/** Stopping an algorithm whose remaining rounds cost less than this would save nothing that anyone waits for. */
const CHEAP_SECONDS = 1;

export interface Race {
  course: Course;
  metric: Metric;
  /** The recommender's shortlist, which is not stopped on the evidence of one sample. */
  favourites: readonly string[];
}

export interface Racer {
  algorithm: string;
  learningCurve: readonly LearningPoint[];
}

type Merit = (point: LearningPoint) => number;

/** What a racer may still gain in `rounds` more rounds, if each gain shrinks as its latest did. */
function roomOf(merits: readonly number[], rounds: number): number {
  const [gain, before] = [-1, -2].map((place) => (merits.at(place) ?? NaN) - (merits.at(place - 1) ?? NaN));
  const shrinking = before > 0 ? clamp(gain / before, SHRINKING.least, 1) : SHRINKING.usual;
  return sum(Array.from({ length: rounds }, (_, round) => Math.max(0, gain) * shrinking ** (round + 1)));
}

/** Where a racer stands among its rivals, of which it is one. The first of equals is ahead. */
function outlookOf({ course }: Race, round: number, racer: Racer, rivals: Racer[], merit: Merit) {
  const meritsOf = ({ learningCurve }: Racer) => learningCurve.slice(0, round + 1).map(merit);
  const order = rivals.toSorted((a, b) => meritsOf(b)[round] - meritsOf(a)[round]);
  const [own, leader] = [meritsOf(racer), meritsOf(order[0])];
  const rounds = course.seconds[racer.algorithm].length;
  // One that can reach all the rows may meet the leader where that levels off. Others must outrun it.
  const leaderRoom = rounds === course.sizes.length ? 0 : roomOf(leader, rounds - 1 - round);
  const catchesUp = own[round] + roomOf(own, rounds - 1 - round) > leader[round] + leaderRoom;
  return {
    leads: order[0] === racer,
    merit: own[round],
    catchesUp: round <= course.tellingFrom || catchesUp,
  };
}

/** For each racer that has run the round: why it stops there, or null if it goes on. Later rounds are not looked at. */
export function stopsAfter(
  race: Race,
  round: number,
  racers: readonly Racer[],
): Map<string, SampleReason | null> {
  const { course, metric, favourites } = race;
  const secondsOf = ({ algorithm }: Racer) => course.seconds[algorithm];
  const lossOf = ({ learningCurve }: Racer) => learningCurve[round].logLoss;
  const field = racers
    .filter(({ learningCurve }) => learningCurve.length > round)
    .sort(
      (a, b) =>
        lossOf(a) - lossOf(b) ||
        sum(secondsOf(a)) - sum(secondsOf(b)) ||
        (a.algorithm < b.algorithm ? -1 : 1),
    );
  // Log loss is the steadier of the two, and decides ties and the blend.
  const merits: Merit[] = [({ score }) => meritOf(metric, score), ({ logLoss }) => -logLoss];
  const outlooks = merits.map((merit) =>
    field.map((racer) => {
      // One that has to stop sooner may yet be overtaken on more rows.
      const rivals = field.filter((rival) => secondsOf(rival).length >= secondsOf(racer).length);
      return outlookOf(race, round, racer, rivals, merit);
    }),
  );
  const placeOf = (i: number) =>
    Math.min(...outlooks.map((all) => all.filter(({ merit }) => merit > all[i].merit).length));
  const hopeful = [...field.keys()]
    .filter((i) => outlooks.some((all) => all[i].catchesUp || all[i].leads))
    .sort((a, b) => placeOf(a) - placeOf(b))
    .slice(0, PLACES[clamp(round - course.tellingFrom, 0, PLACES.length - 1)]);

  return new Map(
    field.map((racer, i) => {
      const { algorithm } = racer;
      const left = secondsOf(racer).slice(round + 1);
      const finishes = secondsOf(racer).length === course.sizes.length;
      const contends =
        hopeful.includes(i) ||
        outlooks.some((all) => all[i].leads) ||
        (round < course.tellingFrom && finishes) ||
        (round <= course.tellingFrom && favourites.includes(algorithm));
      if (left.length === 0) return [algorithm, contends ? 'too-large' : 'behind'];
      return [algorithm, contends || (finishes && sum(left) <= CHEAP_SECONDS) ? null : 'behind'];
    }),
  );
}
