// Runs generated Python scripts with the real scikit-learn and LightGBM, and compares them with our own results.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { crossValidate, train } from '@/lib/evaluation/cross-validation';
import { predictFitted } from '@/lib/evaluation/fitting';
import { assess } from '@/lib/evaluation/uncertainty';
import { learnerById } from '@/lib/learners/registry';
import { prepareAnalysis, readOptionsOf, type Analysis } from '@/lib/analysis/pipeline';
import type { Candidate } from '@/lib/analysis/report';
import { pythonScript } from '@/lib/analysis/script';
import { showProgress } from '@/lib/cli/progress';
import { messageOf } from '@/lib/core/errors';
import { mean } from '@/lib/core/statistics';
import { SCORE_OF } from '@/lib/evaluation/types';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import { allRows } from '@/lib/table/rows';
import { markdownTable, verdictOf } from '../support/markdown';
import { PEERS_ENVIRONMENT, peersPython } from '../support/peers';
import { makeCases } from './cases';

/** Python shuffles its own folds, so scores may differ by this many half-widths of our 95% interval. */
const NOISE = 1.5;
const LEAST_NOISE = 0.01;
/** The final models see the same rows, so they must agree; less so where they draw random numbers. */
const LEAST_AGREEMENT = { exact: 0.98, random: 0.9 };
/** Runs a script as a user would, then prints what its final model says of the rows that it was fitted on. */
const RUNNER = `import runpy, sys
sys.argv.pop(0)
script = runpy.run_path(sys.argv[0], run_name="__main__")
print(script["predict"](script["model"], script["x"]).tolist())`;

const { only } = new Command('npm run check:scripts --')
  .option('--only <text>', 'run the cases whose name holds this')
  .parse()
  .opts<{ only?: string }>();
const folder = mkdtempSync(join(tmpdir(), 'whichfit-scripts-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

function runScript(script: string, file: string) {
  const path = join(folder, 'script.py');
  writeFileSync(path, script);
  const output = execFileSync(peersPython(), ['-c', RUNNER, path, file, file], {
    env: PEERS_ENVIRONMENT,
    encoding: 'utf8',
  });
  const [rows, score, ...rest] = output.trim().split('\n');
  const labels: number[] = JSON.parse(rest.pop() ?? '[]');
  return {
    rows: parseInt(rows.split(': ')[1]),
    score: Number(score.split(': ')[1]),
    labels,
    newRows: rest.length,
  };
}

function compare(analysis: Analysis, candidate: Candidate, file: string) {
  const { problem } = analysis.task;
  const [learner, options] = [learnerById(candidate.algorithm), { ...analysis, ...candidate }];
  const answers = crossValidate(problem, analysis.plan, learner, options);
  const assessment = assess(problem, answers.rows, answers, analysis.metric);
  const result = { ...assessment, score: assessment[SCORE_OF[analysis.metric]] ?? 0 };
  const everything = { columns: problem.predictors, rows: allRows(problem.rows) };
  const model = train(problem, everything, problem.rows, learner, options);
  const ours = predictFitted(model.fitted, everything).labels;
  const theirs = runScript(pythonScript(analysis, candidate, model.settings), file);

  const [low, high] = result.intervals[SCORE_OF[analysis.metric]] ?? [0, 0];
  const noise = Math.max(LEAST_NOISE, (NOISE * (high - low)) / 2);
  const agreement = mean(ours.map((label, row) => Number(label === theirs.labels[row])));
  const calibrates = candidate.algorithm === 'svm' && analysis.metric === 'balanced-accuracy';
  const isRandom = calibrates || ['decision-tree', 'random-forest'].includes(candidate.algorithm);
  const passed =
    theirs.rows === problem.rows &&
    theirs.newRows >= problem.rows &&
    Math.abs(theirs.score - result.score) <= noise &&
    agreement >= LEAST_AGREEMENT[isRandom ? 'random' : 'exact'];
  const figures = [result.score, theirs.score, noise, agreement].map((share) => (100 * share).toFixed(1));
  return {
    passed,
    cells: [`${analysis.plan.scheme}, ${analysis.metric}`, `${theirs.rows}/${problem.rows}`, ...figures],
  };
}

const rows: string[][] = [];
const cases = makeCases(folder).filter(({ name }) => name.includes(only ?? ''));
for (const { name, file, options, algorithms, tuned = false } of cases) {
  const analysis = prepareAnalysis(await readTable(fileSource(file), readOptionsOf(options)), options);
  for (const algorithm of algorithms) {
    showProgress(`${name}: ${algorithm}`);
    let outcome = { passed: false, cells: ['did not run', '', '', '', '', ''] };
    try {
      outcome = compare(analysis, { algorithm, tuned }, file);
    } catch (error) {
      console.error(`${name}, ${algorithm}: ${messageOf(error).trim().split('\n').at(-1)}`);
    }
    rows.push([name, `${algorithm}${tuned ? ', tuned' : ''}`, ...outcome.cells, verdictOf(outcome.passed)]);
    if (!outcome.passed) process.exitCode = 1;
  }
}
showProgress('');
if (rows.length === 0) process.exitCode = 1;
console.log(
  markdownTable(
    ['Table', 'Algorithm', 'Scoring', 'Rows', 'Ours', 'Script', 'Noise', 'Final models agree', 'Passes'],
    rows,
  ),
);
