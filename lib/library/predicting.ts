// This machine's cores, to predict many new rows.
import { serialize } from 'node:v8';
import type { NewRows } from '@/lib/model/checks';
import { BLOCK_ROWS, Predictions } from '@/lib/model/predict';
import type { Model } from '@/lib/model/types';
import { allRows, takeColumn } from '@/lib/table/rows';
import type { Column, Frame } from '@/lib/table/types';
import { withThreads } from './threads';

/** With fewer blocks than this, a thread takes longer to start than it saves. */
const LEAST_BLOCKS_A_THREAD = 2;
/** Each thread holds a copy of the model, and about this much of its own. */
const THREAD_BYTES = 100e6;
const MOST_BYTES = 1e9;

/** Free text has the texts of all the new rows as its levels, and a block needs only its own. */
function withOwnTexts(column: Column): Column {
  if (column.type !== 'text') return column;
  const own = new Map<number, number>();
  const codes = column.codes.map((code) => {
    if (code >= 0 && !own.has(code)) own.set(code, own.size);
    return own.get(code) ?? -1;
  });
  return { ...column, codes, levels: [...own.keys()].map((code) => column.levels[code]) };
}

/** The frame as a table of its own, small enough to send. */
function cutOut({ columns, rows }: Frame): Frame {
  return {
    columns: columns.map((column) => withOwnTexts(takeColumn(column, rows))),
    rows: allRows(rows.length),
  };
}

/** Lends a pass over the rows. Where they are many, other threads predict while this one reads and writes. */
export function withPredictions<Output>(
  model: Model,
  newRows: NewRows,
  threads: number,
  work: (pass: Predictions) => Promise<Output>,
): Promise<Output> {
  const useful = Math.min(threads, Math.floor(newRows.rows / BLOCK_ROWS / LEAST_BLOCKS_A_THREAD));
  const lanes =
    useful > 1 ? Math.min(useful, Math.floor(MOST_BYTES / (THREAD_BYTES + serialize(model).length))) : 1;
  if (lanes < 2) return work(new Predictions(model, newRows));
  return withThreads(
    lanes,
    (pool) =>
      work(new Predictions(model, newRows, { lanes, answer: (frame) => pool.run('predict', cutOut(frame)) })),
    model,
  );
}
