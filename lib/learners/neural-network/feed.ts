// Puts the training rows where the network takes its batches from: all at once or, of a large table, a window at a time.
import { createRandom } from '@/lib/core/random';
import { roundUp } from '@/lib/kernels/load';
import { allRows, gatherInts } from '@/lib/table/rows';
import type { Network } from './layers';

export const MOST_ROWS_AT_ONCE = 65_536;
const WINDOW_ROWS = 16_384;
export const MOST_CHECKED_ROWS = 4000;

export interface Lessons {
  readonly labels: Int32Array;
  /** The network's inputs, for some rows or for all. */
  inputsOf(rows?: Int32Array): readonly Float64Array[];
}

export interface Feed {
  /** Goes on with these rows. */
  choose(rows: Int32Array): void;
  /** Puts the next rows at the start of the network's order, and gives their number. */
  refill(): number;
  /** Gives the place in the order where it has put rows that are only to be checked. Call it after `choose`. */
  setAside(rows: Int32Array): number;
}

export function roomFor(rows: number): number {
  return rows <= MOST_ROWS_AT_ONCE ? rows : WINDOW_ROWS + MOST_CHECKED_ROWS;
}

function wholeFeed(network: Network, { labels, inputsOf }: Lessons, batch: number): Feed {
  network.load(inputsOf(), 0, labels.length);
  network.labels.set(labels);
  let count = 0;
  return {
    choose(rows) {
      network.order.set(rows);
      count = rows.length;
    },
    refill: () => count,
    setAside(rows) {
      network.order.set(rows, roundUp(count, batch));
      return roundUp(count, batch);
    },
  };
}

function windowFeed(network: Network, { labels, inputsOf }: Lessons, seed: number): Feed {
  const random = createRandom(seed, 'windows');
  let [chosen, next]: [Int32Array, number] = [new Int32Array(0), 0];
  function put(rows: Int32Array, place: number): void {
    network.load(inputsOf(rows), 0, rows.length, place);
    network.labels.set(gatherInts(labels, rows), place);
    network.order.set(allRows(place + rows.length).subarray(place), place);
  }
  return {
    choose(rows) {
      [chosen, next] = [rows.slice(), Infinity];
    },
    refill() {
      if (next >= chosen.length) [chosen, next] = [random.shuffle(chosen), 0];
      // In the table's order, since rows are then quicker to gather.
      const rows = chosen.slice(next, (next += WINDOW_ROWS)).sort();
      put(rows, 0);
      return rows.length;
    },
    setAside(rows) {
      put(rows, WINDOW_ROWS);
      return WINDOW_ROWS;
    },
  };
}

export function openFeed(network: Network, lessons: Lessons, batch: number, seed: number): Feed {
  const fitsWhole = lessons.labels.length <= MOST_ROWS_AT_ONCE;
  return fitsWhole ? wholeFeed(network, lessons, batch) : windowFeed(network, lessons, seed);
}
