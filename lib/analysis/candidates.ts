// The lines of a leaderboard: each learner, perhaps tuned too, and their blend.
import { LEARNERS, learnerById } from '@/lib/learners/registry';
import type { AnalysisOptions } from './options';
import type { Candidate } from './report';

/** The blend's `algorithm`. It is no learner: it is made of the others' answers. */
export const BLEND = 'blend';

export const isBlend = ({ algorithm }: Pick<Candidate, 'algorithm'>) => algorithm === BLEND;

export function isSameCandidate(a: Candidate, b: Candidate): boolean {
  return a.algorithm === b.algorithm && a.tuned === b.tuned;
}

export function candidateName({ algorithm, tuned }: Candidate): string {
  return algorithm === BLEND ? 'Blend' : `${learnerById(algorithm).name}${tuned ? ' (tuned)' : ''}`;
}

/** The learners that the options name; all of them where they name none, or only the blend. */
export function learnersOf({ algorithms = [] }: AnalysisOptions) {
  const named = [...new Set(algorithms)].filter((algorithm) => algorithm !== BLEND);
  return named.length > 0 ? named.map(learnerById) : LEARNERS;
}

/** What the options ask to run: the defaults, their blend, then any tuned versions. */
export function candidatesOf(options: AnalysisOptions): Candidate[] {
  const learners = learnersOf(options);
  const untuned = learners.map(({ id }) => id);
  if (options.algorithms?.includes(BLEND) ?? true) untuned.push(BLEND);
  return [
    ...untuned.map((algorithm) => ({ algorithm, tuned: false })),
    ...learners.filter(({ grid }) => options.tune && grid).map(({ id }) => ({ algorithm: id, tuned: true })),
  ];
}

/** What must run for one candidate: itself and, before the blend, its ingredients. */
export function candidatesBehind(candidate: Candidate, options: AnalysisOptions): Candidate[] {
  const ingredients = isBlend(candidate) ? learnersOf(options) : [];
  return [...ingredients.map(({ id }) => ({ algorithm: id, tuned: false })), candidate];
}
