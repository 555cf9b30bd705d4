// The commands that train a model. Those that only use one start sooner without this file.
import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { overviewOf, type Analysis } from '@/lib/analysis/pipeline';
import { intakeFor } from '@/lib/analysis/train';
import { InputError } from '@/lib/core/errors';
import { writeModel } from '@/lib/library/model-files';
import { runTraining } from '@/lib/library/runs';
import { takeFile } from '@/lib/model/checks';
import { checkWish, ruleOf, withWish, type Wish } from '@/lib/model/rule';
import type { Model } from '@/lib/model/types';
import { modelText, privacyText } from '@/lib/model/words';
import { fileSource } from '@/lib/read/source';
import { blame, printPredictions, say } from './model-actions';
import { showProgress } from './progress';
import { formatNotices } from './remarks';
import { load, optionsOf, progress, type Flags } from './table-actions';
import { printable } from './text-table';

type TrainingFlags = Flags & Wish & { algorithm?: string };

function prepare(file: string, flags: TrainingFlags): Promise<Analysis> {
  checkWish(flags);
  if (flags.algorithm) optionsOf({ ...flags, algorithms: [flags.algorithm] });
  return load(file, optionsOf(flags)).catch(blame(file));
}

async function fit(analysis: Analysis, flags: TrainingFlags): Promise<Model> {
  say(...formatNotices(overviewOf(analysis).notices));
  const { model, verdict } = await runTraining(analysis, { ...flags, progress }).finally(() =>
    showProgress(''),
  );
  if (verdict) say(verdict.sentence);
  return withWish(model, flags);
}

export async function trainAndPredict(file: string, newRows: string, flags: TrainingFlags): Promise<void> {
  const analysis = await prepare(file, flags);
  // Training can take minutes, so unusable rows are refused first.
  const rows = await takeFile(intakeFor(analysis), fileSource(newRows)).catch(blame(newRows));
  await printPredictions(await fit(analysis, flags), rows, flags.threads);
}

/** Found before the training, which can take minutes. */
function checkPlace(out: string, file: string): void {
  const refuse = (reason: string) => new InputError('unwritable-file', `Cannot write ${out}: ${reason}.`);
  const [existing, table] = [out, file].map((path) => statSync(path, { throwIfNoEntry: false }));
  if (existing && !existing.isFile()) throw refuse('it is not a file');
  if (existing && existing.ino === table?.ino && existing.dev === table.dev)
    throw refuse('it is the training file');
  try {
    accessSync(dirname(out), constants.W_OK);
  } catch {
    throw refuse('its folder does not exist, or you may not write there');
  }
}

export async function train(file: string, flags: TrainingFlags & { out: string }): Promise<void> {
  checkPlace(flags.out, file);
  const model = await fit(await prepare(file, flags), flags);
  await writeModel(flags.out, model);
  const { summary } = model;
  if (flags.json) return console.log(JSON.stringify({ ...summary, rule: ruleOf(summary) }));
  const lines = [`Saved ${flags.out}.`, modelText(summary), ruleOf(summary).text, privacyText(summary)];
  console.log(lines.flatMap((line) => (line ? printable(line) : [])).join('\n'));
}
