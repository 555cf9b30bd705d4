// Histogram gradient boosting (Ke et al., 2017). lib/learners/gradient-boosting bins the columns and lays out the arrays.
import { computeGradients, normalise, Totals } from './boosting/gradients';
import { placeRows } from './boosting/histogram';
import { Layout, MOST_BINS } from './boosting/layout';
import { addLeafValues, moveRows } from './boosting/route';
import { growTree } from './boosting/tree';
import { seedRandom } from './shared/random';

export * from './boosting/fields';

const NO_LEAF: u8 = 255;
const TOTALS = memory.data(offsetof<Totals>(), 8);

/** With two classes the first one's score stays 0, which makes the softmax the logistic function. */
function firstBoostedClass(classes: i32): i32 {
  return classes === 2 ? 1 : 0;
}

/** Readies a layout whose bins are filled in. */
export function begin(layout: Layout, seed: u32): void {
  seedRandom(seed);
  placeRows(layout);
  memory.fill(layout.leafOfRow, NO_LEAF, layout.stride);
}

/** Adds some rounds' trees to the lists. */
export function boost(layout: Layout, rounds: i32, mostLeaves: i32, rate: f64, ridge: f64): void {
  const totals = changetype<Totals>(TOTALS);
  totals.rate = rate;
  totals.ridge = ridge;
  for (let round = 0; round < rounds; round++) {
    normalise(layout);
    for (let label = firstBoostedClass(layout.classes); label < layout.classes; label++) {
      computeGradients(layout, label, totals);
      growTree(layout, totals, mostLeaves, layout.scores + <usize>label * layout.stride * 4);
    }
  }
}

/** Adds the next rounds' trees to the scores. Here the layout's `bins` are by column, not by slot. */
export function applyRounds(layout: Layout, rounds: i32): void {
  const stride = layout.stride;
  const leafOfRow = layout.leafOfRow;
  for (let round = 0; round < rounds; round++) {
    for (let label = firstBoostedClass(layout.classes); label < layout.classes; label++) {
      const values = layout.leafValues + (layout.splits + layout.trees) * 4;
      const splitCount = <i32>load<u8>(layout.splitCounts + layout.trees++);
      memory.fill(leafOfRow, 0, stride);
      for (let newLeaf = 1; newLeaf <= splitCount; newLeaf++) {
        const split = layout.splits++;
        const column = layout.bins + <usize>load<i32>(layout.splitColumns + split * 4) * stride;
        const leaf = <i32>load<u8>(layout.splitLeaves + split);
        const bin = <i32>load<u8>(layout.splitBins + split);
        inline.always(moveRows(leafOfRow, column, stride, leaf, newLeaf, bin, MOST_BINS - 1 - bin, 0, 0));
      }
      addLeafValues(layout.scores + <usize>label * stride * 4, leafOfRow, values, stride);
    }
  }
}
