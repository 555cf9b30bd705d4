import type { Matrix } from '@/lib/table/types';
import { presentClasses } from '../class-groups';
import type { Prediction, Settings, Training } from '../types';
import { Tally, type Machine } from './contests';
import { fitKernelMachines } from './kernel-machine';
import { fitLinearMachines, suitsPlanes } from './linear-machine';

const UNFINISHED =
  "The support vector machine's solver stopped at its iteration limit, so its fit is approximate.";

/** Gives labels by votes, and margins as scores. */
export type Classifier = (test: Matrix) => Prediction;

/** A classifier for each candidate. Those with one kernel are fitted together. */
export function fitClassifiers(
  { input, labels, classCount }: Training<Matrix>,
  candidates: readonly Settings[],
): Classifier[] {
  const { present, indices } = presentClasses(labels, classCount);
  const examples = { input, labels: indices, classes: present.length };
  const machines: Machine[] = [];
  for (const kernel of new Set(candidates.map((settings) => settings.kernel))) {
    const members = [...candidates.keys()].filter((index) => candidates[index].kernel === kernel);
    const penalties = members.map((index) => Number(candidates[index].C));
    const fitted =
      kernel === 'linear' && suitsPlanes(examples)
        ? fitLinearMachines(examples, penalties)
        : fitKernelMachines(examples, kernel === 'rbf', penalties);
    members.forEach((index, place) => (machines[index] = fitted[place]));
  }
  return machines.map((machine) => (test) => {
    const tally = new Tally(test.rows, present, classCount);
    machine.judge(test, tally);
    return {
      labels: tally.winners(),
      scores: tally.margins,
      warnings: machine.converged ? [] : [UNFINISHED],
    };
  });
}
