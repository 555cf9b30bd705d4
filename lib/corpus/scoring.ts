import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { drive, isRun, thisThread } from '@/lib/analysis/driver';
import { experimentOf, workOf, type Analysis } from '@/lib/analysis/pipeline';
import type { AlgorithmRun, Candidate } from '@/lib/analysis/report';
import { decideFolds } from '@/lib/evaluation/decision';
import { heldOutOfPlan } from '@/lib/evaluation/held-out';
import { SCORERS } from '@/lib/evaluation/metrics';
import type { CorpusScores } from '@/lib/recommend/types';
import { writeWhole } from './files';

export interface KeptAnswers extends AlgorithmRun {
  stamp: string;
}

/** Tuning is for accuracy, as in the papers. */
export async function answer(analysis: Analysis, candidate: Candidate, stamp: string): Promise<KeptAnswers> {
  const work = workOf(analysis, [candidate]);
  const [outcome] = await drive(work, thisThread({ ...experimentOf(analysis), metric: 'accuracy' }));
  if (!isRun(outcome)) throw new Error(`${candidate.algorithm}: ${outcome.result.error}`);
  return { ...outcome, stamp };
}

export async function readAnswers(path: string, stamp: string): Promise<KeptAnswers | null> {
  const kept = existsSync(path) ? (deserialize(await readFile(path)) as KeptAnswers) : null;
  return kept?.stamp === stamp ? kept : null;
}

export const writeAnswers = (path: string, answers: KeptAnswers) => writeWhole(path, serialize(answers));

const round = (share: number) => Number(share.toFixed(5));

/** Balanced accuracy is of its own decisions, from the same fits. */
export function scoreAnswers(
  { task, plan }: Analysis,
  { result, outOfFold: { probabilities } }: AlgorithmRun,
): CorpusScores {
  const { accuracy, macroF1, auc, seconds } = result;
  const heldOut = heldOutOfPlan(task.problem, plan);
  const labels = decideFolds(heldOut, probabilities, 'balanced-accuracy');
  return {
    accuracy: round(accuracy),
    balancedAccuracy: round(
      SCORERS.balancedAccuracy({ ...heldOut, labels, scores: probabilities, probabilities }),
    ),
    macroF1: round(macroF1),
    auc: auc && round(auc),
    seconds: Number(seconds.toPrecision(2)),
  };
}
