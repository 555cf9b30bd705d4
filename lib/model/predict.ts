// New rows through a model: what the browser, the API, the command line and the library all predict with.
import { InputError } from '@/lib/core/errors';
import { once } from '@/lib/core/memo';
import type { Notice } from '@/lib/core/notice';
import { countOf, formatCount, quote } from '@/lib/core/wording';
import type { Row } from '@/lib/read/grid';
import { uniqueNames } from '@/lib/read/names';
import { allRows } from '@/lib/table/rows';
import type { Frame } from '@/lib/table/types';
import { csvLine } from '@/lib/table/write-csv';
import { Apostrophes, type NewRows } from './checks';
import { answer, knowsSubject } from './predictor';
import { ruleOf, type Rule } from './rule';
import { noticeOf, Tally, type Measured } from './scoring';
import type { Model } from './types';

/** Rows are predicted in blocks, so that a million rows of many classes never hold all their probabilities. */
export const BLOCK_ROWS = 20_000;

type Answers = ReturnType<typeof answer>;

/** Other threads that hold the model. */
export interface Helpers {
  lanes: number;
  answer(frame: Frame): Promise<Answers>;
}

export interface RowPrediction {
  label: string;
  /** By class. */
  probabilities: Record<string, number>;
  /** What is unusual about the row. */
  note?: string;
}

/** What there is to say about a batch of predictions. */
export interface Remarks {
  rows: number;
  rule: Rule;
  /** The rows that got each label, in the order of the classes. */
  counts: { label: string; rows: number }[];
  notices: Notice[];
  /** Set where the rows have labels of their own. */
  measured: Measured | null;
}

function subjectNotices({ summary: { knownSubjects } }: Model, { rows, predictors }: NewRows): Notice[] {
  if (!knownSubjects) return [];
  const { column } = knownSubjects;
  const known = allRows(rows).filter(knowsSubject(predictors)).length;
  const message = `${countOf(known, 'row has', 'rows have')} a ${quote(column)} that is known from the training table, which their predictions use, and ${formatCount(rows - known)} a new one.`;
  return [{ code: 'known-subjects', level: 'info', message, columns: [column] }];
}

/** One pass over some new rows. Call `remarks` once it has ended. */
export class Predictions {
  private readonly tally: Tally | null;
  private readonly counts: Int32Array;
  private readonly apostrophes = new Apostrophes();
  private readonly measure = once(() => this.tally?.measure() ?? null);

  constructor(
    private readonly model: Model,
    private readonly newRows: NewRows,
    private readonly helpers?: Helpers,
  ) {
    this.tally = newRows.labels && new Tally(model.summary, newRows.labels);
    this.counts = new Int32Array(model.summary.classes.length);
  }

  private frameAt(start: number): Frame {
    const { rows, predictors } = this.newRows;
    return {
      columns: predictors,
      rows: allRows(Math.min(BLOCK_ROWS, rows - start)).map((index) => start + index),
    };
  }

  private note(start: number, answers: Answers): Answers {
    this.tally?.add(start, answers);
    for (const label of answers.labels) this.counts[label]++;
    return answers;
  }

  /** Gives the answers to the block that starts at a row, which must be asked for in order. Helpers work ahead. */
  private blocks(): (start: number) => Answers | Promise<Answers> {
    const { helpers, model, newRows } = this;
    if (!helpers) return (start) => answer(model, this.frameAt(start));
    const asked: Promise<Answers>[] = [];
    let next = 0;
    return () => {
      for (; asked.length < 2 * helpers.lanes && next < newRows.rows; next += BLOCK_ROWS) {
        const answers = helpers.answer(this.frameAt(next));
        // A failure is met in its turn, unless the pass ends before that.
        answers.catch(() => {});
        asked.push(answers);
      }
      return asked.shift() as Promise<Answers>;
    };
  }

  /** The rows in batches, each made from its own cells, its label, its probabilities (from `start` on) and its note. */
  private async *batches<Line>(
    lineOf: (cells: Row, label: string, probabilities: Float64Array, start: number, note: string) => Line,
  ) {
    const { classes } = this.model.summary;
    const { spelledRows, noteOn } = this.newRows;
    const blockAt = this.blocks();
    let block = this.note(0, await blockAt(0));
    let row = 0;
    for await (const batch of spelledRows()) {
      const lines: Line[] = [];
      for (let index = 0; index < batch.length; index++, row++) {
        const at = row % BLOCK_ROWS;
        if (at === 0 && row > 0) block = this.note(row, await blockAt(row));
        const note = noteOn?.(row, batch[index]) ?? '';
        lines.push(
          lineOf(batch[index], classes[block.labels[at]], block.probabilities, at * classes.length, note),
        );
      }
      yield lines;
    }
  }

  /** The rows as their file spells them, each followed by its label and probabilities, as pieces of one CSV file. */
  async *csv(): AsyncGenerator<string> {
    const { target, classes } = this.model.summary;
    const { names, noteOn } = this.newRows;
    const added = [
      `predicted_${target}`,
      ...classes.map((label) => `probability_${label}`),
      ...(noteOn ? ['note'] : []),
    ];
    const { add } = this.apostrophes;
    yield `${csvLine([...names, ...uniqueNames([...names, ...added]).names.slice(names.length)], add)}\n`;
    const lines = this.batches((cells, label, probabilities, start, note) => {
      let line = `${csvLine(cells, add)},${csvLine([label], add)}`;
      for (let k = 0; k < classes.length; k++) line += `,${probabilities[start + k]}`;
      return noteOn ? `${line},${csvLine([note], add)}\n` : `${line}\n`;
    });
    for await (const batch of lines) yield batch.join('');
  }

  records(): AsyncGenerator<RowPrediction[]> {
    const { classes } = this.model.summary;
    return this.batches((_, label, probabilities, start, note) => ({
      label,
      probabilities: Object.fromEntries(classes.map((name, k) => [name, probabilities[start + k]])),
      ...(note && { note }),
    }));
  }

  async all(): Promise<RowPrediction[]> {
    const batches: RowPrediction[][] = [];
    for await (const batch of this.records()) batches.push(batch);
    return batches.flat();
  }

  /** A pass that only scores the rows, which must have labels. */
  evaluate(): Measured & Pick<Remarks, 'rule' | 'notices'> {
    const { target } = this.model.summary;
    if (this.tally)
      for (let start = 0; start < this.newRows.rows; start += BLOCK_ROWS)
        this.note(start, answer(this.model, this.frameAt(start)));
    const { measured, rule, notices } = this.remarks();
    if (measured) return { ...measured, rule, notices };
    const lack = this.tally
      ? `No row has one of the model's classes in ${quote(target)}`
      : `The rows lack the column ${quote(target)}`;
    throw new InputError('no-labels', `${lack}, so there is nothing to score the model against.`);
  }

  remarks(): Remarks {
    const { model, newRows } = this;
    const measured = this.measure();
    return {
      rows: newRows.rows,
      rule: ruleOf(model.summary),
      counts: model.summary.classes.map((label, k) => ({ label, rows: this.counts[k] })),
      notices: [
        ...newRows.notices,
        ...subjectNotices(model, newRows),
        ...this.apostrophes.notices(),
        ...(measured ? [noticeOf(measured)] : []),
      ],
      measured,
    };
  }
}
