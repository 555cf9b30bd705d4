// Who goes on after a round of a race. Learning curves flatten, so an algorithm's latest gain bounds its next
// (Sabharwal, Samulowitz and Tesauro, 2016), and each round has fewer places (Jamieson and Talwalkar, 2016).
import { clamp, sum } from '@/lib/core/statistics';
import type { Course } from '@/lib/evaluation/course';
import { meritOf, type Metric } from '@/lib/evaluation/types';
import type { LearningPoint, SampleReason } from './report';

/** After the first telling round, the second, and each later one. */
const PLACES = [8, 5, 3];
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

/** A racer's merit, and the best that it could reach against the leader as that stands now. The first of equals leads. */
function outlookOf({ course }: Race, round: number, racer: Racer, rivals: Racer[], merit: Merit) {
  const at = ({ learningCurve }: Racer, place: number) => merit(learningCurve[place]);
  const leader = rivals.reduce((best, rival) => (at(rival, round) > at(best, round) ? rival : best));
  const leads = leader === racer;
  const gap = at(leader, round) - at(racer, round);
  if (round <= course.tellingFrom) return { hope: at(racer, round), catchesUp: true, leads };
  const rounds = course.seconds[racer.algorithm].length;
  const closing = at(leader, round - 1) - at(racer, round - 1) - gap;
  // One that cannot reach all the rows must gain on the leader; the others may also meet it where it levels off.
  const gain = rounds === course.sizes.length ? at(racer, round) - at(racer, round - 1) : 0;
  const room = Math.max(0, gain, closing * (rounds - 1 - round));
  return { hope: at(racer, round) + room, catchesUp: gap < room, leads };
}

/** For each racer that has run the round: why it stops there, or null if it goes on. Later rounds are not looked at. */
export function stopsAfter(
  race: Race,
  round: number,
  racers: readonly Racer[],
): Map<string, SampleReason | null> {
  const { course, metric, favourites } = race;
  const lossOf = ({ learningCurve }: Racer) => learningCurve[round].logLoss;
  const costOf = ({ algorithm }: Racer) => sum(course.seconds[algorithm]);
  const field = racers
    .filter(({ learningCurve }) => learningCurve.length > round)
    .sort((a, b) => lossOf(a) - lossOf(b) || costOf(a) - costOf(b) || (a.algorithm < b.algorithm ? -1 : 1));
  const roundsOf = ({ algorithm }: Racer) => course.seconds[algorithm].length;
  // Log loss is the steadier of the two, and decides ties and the blend.
  const merits: Merit[] = [({ score }) => meritOf(metric, score), ({ logLoss }) => -logLoss];
  const outlooks = merits.map((merit) =>
    field.map((racer) => {
      // One that has to stop sooner may yet be overtaken on more rows.
      const rivals = field.filter((rival) => roundsOf(rival) >= roundsOf(racer));
      return outlookOf(race, round, racer, rivals, merit);
    }),
  );
  const placeOf = (i: number) =>
    Math.min(...outlooks.map((all) => all.filter(({ hope }) => hope > all[i].hope).length));
  const hopeful = [...field.keys()]
    .filter((i) => outlooks.some((all) => all[i].catchesUp || all[i].leads))
    .sort((a, b) => placeOf(a) - placeOf(b))
    .slice(0, PLACES[clamp(round - course.tellingFrom, 0, PLACES.length - 1)]);

  return new Map(
    field.map((racer, i) => {
      const { algorithm } = racer;
      const left = course.seconds[algorithm].slice(round + 1);
      const finishes = roundsOf(racer) === course.sizes.length;
      const isTooEarly = round < course.tellingFrom && finishes;
      const contends =
        hopeful.includes(i) ||
        outlooks.some((all) => all[i].leads) ||
        isTooEarly ||
        (round <= course.tellingFrom && favourites.includes(algorithm));
      if (left.length === 0) return [algorithm, contends ? 'too-large' : 'behind'];
      return [algorithm, contends || (finishes && sum(left) <= CHEAP_SECONDS) ? null : 'behind'];
    }),
  );
}
