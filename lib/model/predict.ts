// New rows through a model: what the browser, the API, the command line and the library all predict with.
import { InputError } from '@/lib/core/errors';
import { once } from '@/lib/core/memo';
import type { Notice } from '@/lib/core/notice';
import { countOf, formatCount, quote } from '@/lib/core/wording';
import type { Row } from '@/lib/read/grid';
import { uniqueNames } from '@/lib/read/names';
import { allRows } from '@/lib/table/rows';
import { csvLine } from '@/lib/table/write-csv';
import { Apostrophes, type NewRows } from './checks';
import { answer, knowsSubject } from './predictor';
import { ruleOf, type Rule } from './rule';
import { noticeOf, Tally, type Measured } from './scoring';
import type { Model } from './types';

/** Rows are predicted in blocks, so that a million rows of many classes never hold all their probabilities. */
const BLOCK_ROWS = 20_000;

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
  ) {
    this.tally = newRows.labels && new Tally(model.summary, newRows.labels);
    this.counts = new Int32Array(model.summary.classes.length);
  }

  private block(start: number) {
    const { rows, predictors } = this.newRows;
    const block = allRows(Math.min(BLOCK_ROWS, rows - start)).map((index) => start + index);
    const answers = answer(this.model, { columns: predictors, rows: block });
    this.tally?.add(start, answers);
    for (const label of answers.labels) this.counts[label]++;
    return answers;
  }

  /** The rows in batches, each made from its own cells, its label, its probabilities (from `start` on) and its note. */
  private async *batches<Line>(
    lineOf: (cells: Row, label: string, probabilities: Float64Array, start: number, note: string) => Line,
  ) {
    const { classes } = this.model.summary;
    const { spelledRows, noteOn } = this.newRows;
    let block = this.block(0);
    let row = 0;
    for await (const batch of spelledRows()) {
      yield batch.map((cells) => {
        const at = row % BLOCK_ROWS;
        if (at === 0 && row > 0) block = this.block(row);
        const note = noteOn?.(row, cells) ?? '';
        row++;
        return lineOf(cells, classes[block.labels[at]], block.probabilities, at * classes.length, note);
      });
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
    if (this.tally) for (let start = 0; start < this.newRows.rows; start += BLOCK_ROWS) this.block(start);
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
