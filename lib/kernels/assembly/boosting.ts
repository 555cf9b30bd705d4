// Histogram gradient boosting (Ke et al., 2017). lib/learners/gradient-boosting bins the columns and lays out the arrays.
import { computeGradients, normalise, Totals } from './boosting/gradients';
import { placeRows } from './boosting/histogram';
import { Layout, MOST_BINS } from './boosting/layout';
import { addLeafValues, moveRows } from './boosting/route';
import { growTree, Split } from './boosting/tree';

const NO_LEAF: u8 = 255;
const TOTALS = memory.data(offsetof<Totals>(), 8);

/** With two classes the first one's score stays 0, which makes the softmax the logistic function. */
function firstBoostedClass(classes: i32): i32 {
  return classes === 2 ? 1 : 0;
}

/** Writes each round's trees from `trees` on, and gives the bytes written. */
export function boost(layout: Layout, rounds: i32, mostLeaves: i32, trees: usize): usize {
  const totals = changetype<Totals>(TOTALS);
  placeRows(layout);
  memory.fill(layout.leafOfRow, NO_LEAF, layout.stride);
  let end = trees;
  for (let round = 0; round < rounds; round++) {
    normalise(layout);
    for (let label = firstBoostedClass(layout.classes); label < layout.classes; label++) {
      computeGradients(layout, label, totals);
      end = growTree(layout, totals, mostLeaves, layout.scores + <usize>label * layout.stride * 4, end);
    }
  }
  return end - trees;
}

/** Adds some rounds' trees to `scores`, and gives the bytes read. `bins` holds a u8 by column and row. */
export function applyRounds(
  trees: usize,
  rounds: i32,
  classes: i32,
  bins: usize,
  stride: i32,
  leafOfRow: usize,
  scores: usize,
): usize {
  let at = trees;
  for (let round = 0; round < rounds; round++) {
    for (let label = firstBoostedClass(classes); label < classes; label++) {
      const splitCount = load<i32>(at);
      at += 4;
      memory.fill(leafOfRow, 0, stride);
      for (let newLeaf = 1; newLeaf <= splitCount; newLeaf++, at += offsetof<Split>()) {
        const split = changetype<Split>(at);
        const column = bins + <usize>split.column * stride;
        const leaf = split.leaf;
        const bin = split.bin;
        inline.always(moveRows(leafOfRow, column, stride, leaf, newLeaf, bin, MOST_BINS - 1 - bin, 0, 0));
      }
      addLeafValues(scores + <usize>label * stride * 4, leafOfRow, at, stride);
      at += (splitCount + 1) * 4;
    }
  }
  return at - trees;
}
