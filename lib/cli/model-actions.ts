// The commands that use a saved model.
import { pipeline } from 'node:stream/promises';
import { InputError } from '@/lib/core/errors';
import { NO_VALUE } from '@/lib/core/wording';
import { scoreText } from '@/lib/evaluation/score-text';
import { METRIC_NAMES, METRICS, SCORE_OF } from '@/lib/evaluation/types';
import { readModel } from '@/lib/library/model-files';
import { withPredictions } from '@/lib/library/predicting';
import { takeFile, type NewRows } from '@/lib/model/checks';
import { Predictions } from '@/lib/model/predict';
import { ruleOf, withWish, type Wish } from '@/lib/model/rule';
import type { Model } from '@/lib/model/types';
import { modelText } from '@/lib/model/words';
import { fileSource } from '@/lib/read/source';
import { formatNotices } from './remarks';
import { formatTable, printable } from './text-table';

type ModelFlags = Wish & { model: string; json?: boolean };

export function say(...lines: string[]): void {
  for (const line of lines) console.error(printable(line));
}

/** Of two files, the message must say which is at fault. */
export function blame(file: string) {
  return (error: unknown): never => {
    throw error instanceof InputError
      ? new InputError(error.code, `${file}: ${error.message}`, error.options)
      : error;
  };
}

export async function printPredictions(model: Model, rows: NewRows, threads: number): Promise<void> {
  // First, since a reader such as `head` ends the process early.
  say(modelText(model.summary), ruleOf(model.summary).text, ...formatNotices(rows.notices));
  const { notices } = await withPredictions(model, rows, threads, async (pass) => {
    await pipeline(pass.csv(), process.stdout, { end: false });
    return pass.remarks();
  });
  say(...formatNotices(notices.filter((notice) => !rows.notices.includes(notice))));
}

async function open(file: string, flags: ModelFlags): Promise<[Model, NewRows]> {
  const model = withWish(await readModel(flags.model).catch(blame(flags.model)), flags);
  return [model, await takeFile(model.intake, fileSource(file)).catch(blame(file))];
}

export async function predict(file: string, flags: ModelFlags & { threads: number }): Promise<void> {
  await printPredictions(...(await open(file, flags)), flags.threads);
}

export async function evaluate(file: string, flags: ModelFlags): Promise<void> {
  const [model, rows] = await open(file, flags);
  const found = new Predictions(model, rows).evaluate();
  if (flags.json) return console.log(JSON.stringify(found));
  const lines = METRICS.map((metric) => [
    METRIC_NAMES[metric],
    ...[found, found.promised].map((scores) => {
      const score = scores[SCORE_OF[metric]];
      return score == null ? NO_VALUE : scoreText(metric, score);
    }),
  ]);
  const remarks = [modelText(model.summary), found.rule.text, ...formatNotices(found.notices)].map(printable);
  console.log(`${remarks.join('\n')}\n\n${formatTable(['', 'These rows', 'Promised'], 'lrr', lines)}`);
}
