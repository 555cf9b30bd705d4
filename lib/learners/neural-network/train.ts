import { clamp } from '@/lib/core/statistics';
import { MEAN_MEMORY, SQUARE_MEMORY } from '@/lib/kernels/assembly/layouts/network';
import { allRows } from '@/lib/table/rows';
import { LOSS_FLOOR, stopEarly } from '../early-stopping';
import { MOST_CHECKED_ROWS, MOST_ROWS_AT_ONCE, openFeed, roomFor, type Lessons } from './feed';
import { openNetwork, type Architecture } from './layers';

export const RATE = 0.01;
export const DROPOUT = 0.2;
/** The inputs' scales learn faster, so that useless inputs fade before they are memorised. */
const SCALE_RATE_FACTOR = 3;
const DECAY = 0.05 * RATE;
/** The running average leans on about the latest part in this many of the steps. */
const AVERAGE_PARTS = 3;
const PATIENCE = 6;
/** Of the forward passes, in all stages. */
const MOST_PRODUCTS = 8e9;

/** A stage is about one pass over the rows. `products` counts one row's way through the network. */
export function scheduleOf(rows: number, products: number) {
  const batch = rows <= 1500 ? 32 : rows <= 12_000 ? 64 : 128;
  const steps = clamp(Math.ceil((0.8 * rows) / batch), 10, 150);
  return { batch, steps, most: clamp(Math.floor(MOST_PRODUCTS / (steps * batch * products)), 8, 100) };
}

export function productsOf({ inputs, hidden, classes }: Architecture): number {
  return [...hidden, classes].reduce(
    (total, units, layer) => total + units * (hidden[layer - 1] ?? inputs),
    0,
  );
}

/** Gives the parameters. */
export function trainNetwork(
  architecture: Architecture,
  lessons: Lessons,
  { kept, held }: { kept: Int32Array; held: Int32Array },
  seed: number,
): Float32Array {
  const rows = lessons.labels.length;
  const { batch, steps, most } = scheduleOf(rows, productsOf(architecture));
  const network = openNetwork(architecture, roomFor(rows), batch);
  const { order } = network;
  const feed = openFeed(network, lessons, batch, seed);
  network.randomise(seed);
  let [step, next, count] = [0, Infinity, 0];
  // Adam's moments start at 0, and are short by these shares.
  let [meanLack, squareLack] = [1, 1];

  /** A pass's last batch is filled up from its first. */
  function learn(stepCount: number): void {
    for (let i = 0; i < stepCount; i++, next += batch) {
      if (next >= count) {
        count = feed.refill();
        network.shuffle(count);
        for (let place = count; place % batch > 0; place++) order[place] = order[place - count];
        next = 0;
      }
      meanLack *= MEAN_MEMORY;
      squareLack *= SQUARE_MEMORY;
      const rate = (RATE * Math.sqrt(1 - squareLack)) / (1 - meanLack);
      const follow = AVERAGE_PARTS / (AVERAGE_PARTS + step++);
      network.learn(next, {
        dropout: DROPOUT,
        rate,
        scaleRate: SCALE_RATE_FACTOR * rate,
        decay: DECAY,
        follow,
      });
    }
  }

  const every = Math.ceil(held.length / MOST_CHECKED_ROWS);
  const checked = held.filter((_, i) => i % every === 0);
  feed.choose(kept);
  const firstChecked = feed.setAside(checked);
  const best = stopEarly({
    most,
    patience: PATIENCE,
    advance() {
      learn(steps);
      let loss = 0;
      for (let done = 0; done < checked.length; done += batch) {
        network.answer(firstChecked + done);
        loss += network.lossOf(Math.min(batch, checked.length - done), LOSS_FLOOR);
      }
      return loss / checked.length;
    },
    snapshot: () => network.averages.slice(),
  });

  // The held-out rows are learned too, by going on from the best stage for as long again. A large table's
  // stages are only parts of a pass, so it gets a whole one.
  network.restore(best.snapshot);
  feed.choose(allRows(rows));
  [step, next] = [best.stage * steps, Infinity];
  learn(Math.max(step, rows > MOST_ROWS_AT_ONCE ? Math.ceil(rows / batch) : 0));
  return network.averages.slice();
}
