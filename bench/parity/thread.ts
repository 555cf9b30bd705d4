import { DEFAULT_SEED } from '@/lib/analysis/defaults';
import { messageOf } from '@/lib/core/errors';
import { mean } from '@/lib/core/statistics';
import { crossValidate } from '@/lib/evaluation/cross-validation';
import { planFolds } from '@/lib/evaluation/folds';
import { learnerById } from '@/lib/learners/registry';
import { measure } from '@/lib/measures/registry';
import { readProblem, readReference, withFolds, type Entry } from '../support/reference';
import type { Comparison } from './checks';

const OPTIONS = { seed: DEFAULT_SEED, allRows: true, metric: 'accuracy' } as const;

async function compare(entry: Entry, algorithms: string[]): Promise<Comparison> {
  const reference = readReference(entry.id);
  const whole = await readProblem(entry);
  const { metaFeatures } = measure(whole, OPTIONS);
  const comparison = {
    entry,
    counts: { rows: whole.rows, columns: whole.predictors.length, classes: whole.classes.length },
    measures: Object.entries(reference.metaFeatures).map(([id, peer]) => ({
      id,
      peer,
      ours: metaFeatures[id],
    })),
  };
  if (whole.rows !== reference.folds.length) return { ...comparison, algorithms: [] };

  const problem = withFolds(whole, reference.folds);
  const plan = planFolds(problem, OPTIONS);
  return {
    ...comparison,
    algorithms: algorithms.map((id) => {
      const { labels, actual } = crossValidate(problem, plan, learnerById(id), OPTIONS);
      const { accuracy, predicted } = reference.algorithms[id];
      const agrees = (label: number, row: number) =>
        problem.classes[label] === reference.classes[predicted[row]];
      return {
        id,
        points: 100 * (mean(labels.map((label, row) => Number(label === actual[row]))) - accuracy),
        agreement: mean(labels.map((label, row) => Number(agrees(label, row)))),
      };
    }),
  };
}

export default async function compareDataset(task: {
  entry: Entry;
  algorithms: string[];
}): Promise<Comparison> {
  try {
    return await compare(task.entry, task.algorithms);
  } catch (error) {
    return { entry: task.entry, error: messageOf(error), measures: [], algorithms: [] };
  }
}
