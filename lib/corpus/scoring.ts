import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import type { Analysis } from '@/lib/analysis/pipeline';
import type { Candidate } from '@/lib/analysis/report';
import { outcomeOf, poolFolds, trainFold, type OutOfFold } from '@/lib/evaluation/cross-validation';
import { SCORERS } from '@/lib/evaluation/metrics';
import { learnerById } from '@/lib/learners/registry';
import type { CorpusScores } from '@/lib/recommend/types';
import { writeWhole } from './files';

/** One run's answers under both decision rules, so that every metric comes from the same fits. */
export interface KeptAnswers {
  stamp: string;
  plain: OutOfFold;
  againstPriors: Int32Array;
}

/** Tuning is for accuracy, as in the papers. */
export function answer(
  { task: { problem }, plan, seed }: Analysis,
  { algorithm, tuned }: Candidate,
  stamp: string,
): KeptAnswers {
  const folds = plan.splits.map(({ test }, fold) => {
    const trained = trainFold(problem, plan, learnerById(algorithm), fold, {
      metric: 'accuracy',
      seed,
      tuned,
    });
    const prediction = trained.predict(test);
    const plain = outcomeOf(problem, trained, prediction, 'accuracy');
    return { plain, balanced: outcomeOf(problem, trained, prediction, 'balanced-accuracy') };
  });
  return {
    stamp,
    plain: poolFolds(
      problem,
      plan,
      folds.map((fold) => fold.plain),
    ),
    againstPriors: poolFolds(
      problem,
      plan,
      folds.map((fold) => fold.balanced),
    ).labels,
  };
}

export async function readAnswers(path: string, stamp: string): Promise<KeptAnswers | null> {
  const kept = existsSync(path) ? (deserialize(await readFile(path)) as KeptAnswers) : null;
  return kept?.stamp === stamp ? kept : null;
}

export const writeAnswers = (path: string, answers: KeptAnswers) => writeWhole(path, serialize(answers));

const round = (share: number) => Number(share.toFixed(5));

export function scoreAnswers({ plain, againstPriors }: KeptAnswers): CorpusScores {
  const auc = SCORERS.auc(plain);
  return {
    accuracy: round(SCORERS.accuracy(plain)),
    balancedAccuracy: round(SCORERS.balancedAccuracy({ ...plain, labels: againstPriors })),
    macroF1: round(SCORERS.macroF1(plain)),
    auc: auc && round(auc),
    seconds: Number(plain.seconds.toPrecision(2)),
  };
}
