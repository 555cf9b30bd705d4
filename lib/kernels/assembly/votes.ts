// Takes a block of rows down a tree of lib/learners/cart/tree.ts. All rows take one step at a time, so no step waits
// for a branch.
import { int, real, setInt, setReal } from './trees/words';

/** Leaves in `links` where each row stands after `depth` steps. `cells` lie column by column; `walkers` is scratch. */
export function descend(
  root: i32,
  depth: i32,
  size: i32,
  cells: usize,
  nodes: usize,
  thresholds: usize,
  walkers: usize,
  links: usize,
): void {
  for (let row = 0; row < size; row++) {
    setInt(links, row, root);
    setInt(walkers, row, row);
  }
  for (let end = root < 0 ? walkers : walkers + (size << 2); depth > 0 && end > walkers; depth--) {
    let at = walkers,
      kept = at;
    do {
      const row = load<i32>(at),
        node = int(links, row);
      const fields = nodes + node * 12;
      const link = int(fields, <i32>(real(cells, int(fields, 2) * size + row) > real(thresholds, node)));
      setInt(links, row, link);
      store<i32>(kept, row);
      kept += (~link >>> 31) << 2;
    } while ((at += 4) < end);
    end = kept;
  }
}

/** Adds the class shares of each row's leaf to its scores. */
export function addLeaves(
  size: i32,
  classes: i32,
  links: usize,
  stops: usize,
  mixtures: usize,
  scores: usize,
): void {
  for (let row = 0; row < size; row++, scores += classes << 3) {
    const link = int(links, row);
    const leaf = ~(link >= 0 ? int(stops, link) : link);
    if (leaf < classes) {
      setReal(scores, leaf, real(scores, leaf) + 1);
      continue;
    }
    const start = leaf - classes;
    for (let at = start + 2; at < int(mixtures, start); at += 2) {
      const label = int(mixtures, at);
      setReal(
        scores,
        label,
        real(scores, label) + <f64>int(mixtures, at + 1) / <f64>int(mixtures, start + 1),
      );
    }
  }
}
