import type { Matrix } from '@/lib/table/types';
import { presentClasses } from '../class-groups';
import type { Prediction, Settings, Training } from '../types';
import { Tally } from './contests';
import { fitKernelMachines, judgeByKernel, type KernelMachine } from './kernel-machine';
import { fitLinearMachines, judgeByPlanes, suitsPlanes, type LinearMachine } from './linear-machine';

const UNFINISHED =
  "The support vector machine's solver stopped at its iteration limit, so its fit is approximate.";

export interface Classifier {
  readonly classCount: number;
  /** The classes that have training rows. The machine numbers them from 0. */
  readonly present: readonly number[];
  readonly machine: LinearMachine | KernelMachine;
}

/** A classifier for each candidate. Those with one kernel are fitted together. */
export function fitClassifiers(
  { input, labels, classCount }: Training<Matrix>,
  candidates: readonly Settings[],
): Classifier[] {
  const { present, indices } = presentClasses(labels, classCount);
  const examples = { input, labels: indices, classes: present.length };
  const machines: Classifier['machine'][] = [];
  for (const kernel of new Set(candidates.map((settings) => settings.kernel))) {
    const members = [...candidates.keys()].filter((index) => candidates[index].kernel === kernel);
    const penalties = members.map((index) => Number(candidates[index].C));
    const fitted =
      kernel === 'linear' && suitsPlanes(examples)
        ? fitLinearMachines(examples, penalties)
        : fitKernelMachines(examples, kernel === 'rbf', penalties);
    members.forEach((index, place) => (machines[index] = fitted[place]));
  }
  return machines.map((machine) => ({ classCount, present, machine }));
}

/** Gives labels by votes, and margins as scores. */
export function classify({ classCount, present, machine }: Classifier, test: Matrix): Prediction {
  const tally = new Tally(test.rows, present, classCount);
  if ('planes' in machine) judgeByPlanes(machine, present.length, test, tally);
  else judgeByKernel(machine, present.length, test, tally);
  return { labels: tally.winners(), scores: tally.margins, warnings: machine.converged ? [] : [UNFINISHED] };
}
