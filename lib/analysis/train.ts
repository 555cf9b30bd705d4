// From an analysis to the model that is handed over.
import pLimit from 'p-limit';
import { InputError } from '@/lib/core/errors';
import { createRandom } from '@/lib/core/random';
import { reachOf, type Course } from '@/lib/evaluation/course';
import { curvePoints, printed } from '@/lib/evaluation/diagnostics';
import { sampleFrame } from '@/lib/evaluation/folds';
import { heldOutOfPlan } from '@/lib/evaluation/held-out';
import { classColumn } from '@/lib/evaluation/metrics';
import { SCORE_OF, type Curve } from '@/lib/evaluation/types';
import { learnerById } from '@/lib/learners/registry';
import { intakeOf, type Intake } from '@/lib/model/checks';
import { leafCurve } from '@/lib/model/leaf-curve';
import { probabilitiesOf } from '@/lib/model/predictor';
import type { MemberSummary, Model, Predictor } from '@/lib/model/types';
import { allRows, gatherInts } from '@/lib/table/rows';
import { candidateName, candidatesBehind, isBlend, isSameCandidate } from './candidates';
import { drive, isRun, thisThread, type Outcome, type Work, type Workers } from './driver';
import { experimentOf, readOptionsOf, workOf, type Analysis } from './pipeline';
import { leftEarly, type Candidate, type DoneResult } from './report';
import { ENGINE_VERSION } from './version';

/** What cross-validation found. */
export interface Grounds {
  result: DoneResult;
  curve: Curve;
  /** The analysis's other results, of which the blend needs its members'. */
  others: readonly DoneResult[];
}

const ROWS_FOR_LEAF_SHARES = 50_000;

/** One algorithm has nobody to race, so it goes straight to the last round that it can afford. */
function courseFor({ course }: Analysis, candidate: Candidate): Course | null {
  if (!course || isBlend(candidate)) return course;
  const seconds = course.seconds[candidate.algorithm];
  const sizes = [course.sizes[seconds.length - 1]];
  return { sizes, tellingFrom: 0, seconds: { [candidate.algorithm]: seconds.slice(-1) } };
}

async function crossValidate(
  analysis: Analysis,
  candidate: Work['candidates'][number],
  workers: Workers,
): Promise<Grounds> {
  const candidates = candidatesBehind(candidate, analysis.options);
  const outcomes = await drive(
    workOf({ ...analysis, course: courseFor(analysis, candidate) }, candidates),
    workers,
  );
  return groundsAmong(outcomes, candidate);
}

export function groundsAmong(outcomes: readonly Outcome[], candidate: Candidate): Grounds {
  const [own] = outcomes.filter(({ result }) => isSameCandidate(result, candidate));
  if (!isRun(own))
    throw new InputError('no-result', `${candidateName(candidate)} did not finish. ${own.result.error}`);
  return {
    result: own.result,
    curve: own.diagnostics.curve,
    others: outcomes.filter(isRun).map(({ result }) => result),
  };
}

function calibrationOf({ calibration, algorithm }: DoneResult) {
  if (!calibration) throw new Error(`The result of ${algorithm} has no calibration.`);
  return calibration;
}

/** One that left the race keeps the size that its weight and calibration were learned at. */
function rowsFor({ task: { problem }, plan }: Analysis, { algorithm, sample }: DoneResult): number {
  if (!sample) return problem.rows;
  if (sample.reason !== 'too-large') return sample.trainingRows;
  return reachOf(problem, plan, learnerById(algorithm), problem.rows, 1);
}

async function fitPredictor(analysis: Analysis, { result, others }: Grounds, workers: Workers) {
  const parts = result.members?.flatMap(({ algorithm, weight }) =>
    others
      .filter((other) => isSameCandidate(other, { algorithm, tuned: false }))
      .map((own) => ({ own, weight })),
  ) ?? [{ own: result, weight: 1 }];
  const fits = await pLimit(workers.lanes).map(parts, async ({ own, weight }) => {
    const { algorithm, settings } = own;
    const input = { algorithm, settings, mostRows: rowsFor(analysis, own) };
    const { fitted, trainingRows } = await workers.perform({ name: 'fit', input });
    const summary: MemberSummary = { algorithm, weight, settings, trainingRows };
    return { summary, member: { fitted, calibration: calibrationOf(own), weight } };
  });
  const predictor: Predictor = {
    members: fits.map(({ member }) => member),
    calibration: result.members ? calibrationOf(result) : null,
  };
  return { predictor, members: fits.map(({ summary }) => summary) };
}

function curveOf(analysis: Analysis, { result, curve }: Grounds, predictor: Predictor): Curve {
  const { positiveClass, positives, negatives, points } = curve;
  const heldOut = { positiveClass, positives, negatives, points };
  if (isBlend(result) || !learnerById(result.algorithm).answersByLeaf) return heldOut;
  const { problem, positive, seed } = experimentOf(analysis);
  const everything = { columns: problem.predictors, rows: allRows(problem.rows) };
  const frame = sampleFrame(problem, everything, ROWS_FOR_LEAF_SHARES, createRandom(seed, 'leaves'));
  const column = classColumn(probabilitiesOf(predictor, frame), problem.classes.length, positive);
  return leafCurve(
    heldOut,
    curvePoints(column.map(printed), gatherInts(problem.labels, frame.rows), positive),
  );
}

/** The second model, for rows whose subject is in the table. Its table is not the workers', and its learner is a quick one. */
async function fitForKnown({ known }: Analysis) {
  if (!known) return null;
  const analysis = known.analysis();
  const workers = thisThread(experimentOf(analysis));
  const grounds = await crossValidate(analysis, { algorithm: known.algorithm, tuned: false }, workers);
  return {
    ...(await fitPredictor(analysis, grounds, workers)),
    subjects: { column: known.column, score: grounds.result.score },
  };
}

/** How the analysis's models read new rows. It is known before any is trained. */
export function intakeFor(analysis: Analysis): Intake {
  const subject = analysis.known?.analysis().task.problem.predictors.slice(-1);
  return intakeOf(analysis.task, readOptionsOf(analysis.options), subject);
}

/**
 * The calibration and the promise come from out-of-fold answers. So it cross-validates first without `found`, and for
 * an algorithm that left a race early and now goes on alone.
 */
export async function trainModel(
  analysis: Analysis,
  candidate: Candidate,
  workers: Workers,
  found?: Grounds,
): Promise<Model> {
  const { task, plan, metric } = analysis;
  const { algorithm, tuned } = candidate;
  const promised =
    found && !leftEarly(found.result) ? found : await crossValidate(analysis, { algorithm, tuned }, workers);
  const { result } = promised;
  // Folds that chose other settings answered on other scales, so they cannot calibrate these.
  const isMixed = result.foldSettings?.some((own) => JSON.stringify(own) !== JSON.stringify(result.settings));
  const grounds = isMixed
    ? await crossValidate(analysis, { algorithm, tuned, settings: result.settings }, workers)
    : promised;
  const { predictor, members } = await fitPredictor(analysis, grounds, workers);
  const known = await fitForKnown(analysis);
  const { score, accuracy, balancedAccuracy, macroF1, auc, logLoss, intervals } = result;
  return {
    summary: {
      engineVersion: ENGINE_VERSION,
      algorithm,
      tuned,
      name: candidateName(candidate),
      table: { name: task.dataset.name, rows: task.problem.rows },
      target: task.dataset.target,
      classes: [...task.problem.classes],
      shares: heldOutOfPlan(task.problem, plan).shares,
      columns: task.problem.predictors.map(({ name }) => name),
      members,
      holdsRows: [...members, ...(known?.members ?? [])].some(
        (member) => learnerById(member.algorithm).holdsRows,
      ),
      metric,
      promise: {
        score,
        interval: intervals[SCORE_OF[metric]] ?? null,
        accuracy,
        balancedAccuracy,
        macroF1,
        auc,
        logLoss,
      },
      curve: curveOf(analysis, grounds, predictor),
      threshold: null,
      knownSubjects: known?.subjects ?? null,
    },
    intake: intakeFor(analysis),
    predictor,
    known: known?.predictor ?? null,
  };
}
