// How long to train, judged on one part of the training rows that is held out meanwhile.
import { allRows } from '@/lib/table/rows';
import type { Training } from './types';

/** Keeps one surprising row from deciding when to stop. */
export const LOSS_FLOOR = 1e-3;
const LEAST_GAIN = 1e-4;

/** The first part is held out, which in time order is the latest. None is where there are no other rows. */
export function holdOut({ parts }: Pick<Training<unknown>, 'parts'>): { kept: Int32Array; held: Int32Array } {
  const partOf = parts();
  const rows = allRows(partOf.length);
  const kept = rows.filter((row) => partOf[row] > 0);
  if (kept.length === 0) return { kept: rows, held: new Int32Array(0) };
  return { kept, held: rows.filter((row) => partOf[row] === 0) };
}

export interface Stages<Snapshot> {
  most: number;
  /** It stops after this many stages without a gain, and more after a long run. */
  patience: number;
  /** Trains for one more stage, and gives the mean log loss of the held-out rows: NaN if there are none. */
  advance(): number;
  snapshot(): Snapshot;
}

/** The best stage, counted from 1, and its snapshot. With nothing to judge by, it is the last that patience allows. */
export function stopEarly<Snapshot>({ most, patience, advance, snapshot }: Stages<Snapshot>) {
  let best = { loss: advance(), stage: 1, snapshot: snapshot() };
  for (let stage = 2; stage <= Math.min(most, 1.4 * best.stage + patience); stage++) {
    const loss = advance();
    if (Number.isNaN(loss) ? stage <= patience : loss < best.loss - LEAST_GAIN)
      best = { loss, stage, snapshot: snapshot() };
  }
  return best;
}
