// Recognises a user's rows again: re-saved, reordered, renamed, with some rows or columns more or fewer, or analysed
// for another target. A bottom-k sketch (Broder, 1997) estimates how much of one set another holds.
import { deriveSeed } from '@/lib/core/random';
import type { Table } from '@/lib/table/types';
import { hashCells, mix, sumOfHashes } from './fingerprint';
import type { Sketch } from './types';

const KEPT = 256;

function smallest(hashes: ArrayLike<number>): number[] {
  const kept = new Set<number>();
  for (const hash of Uint32Array.from(hashes).sort()) if (kept.add(hash).size === KEPT) break;
  return [...kept];
}

export function sketchOf(table: Table): Sketch {
  const rows = new Int32Array(table.rows);
  const columns = table.columns.map((column) => {
    const cells = hashCells(column);
    // Without the column's name, rows of noughts and ones would be told apart only by their sums.
    const name = deriveSeed(0, column.name.toLowerCase());
    for (let row = 0; row < rows.length; row++) rows[row] += mix(cells[row] ^ name);
    return sumOfHashes(cells);
  });
  return { size: table.rows, columns: smallest(columns), rows: smallest(rows) };
}

/** Whether most of the smaller set is in the larger. */
function mostlyShared(a: readonly number[], b: readonly number[]): boolean {
  const known = Math.min(...[a, b].map((hashes) => hashes[KEPT - 1] ?? Infinity));
  const [some, others] = [a, b].map((hashes) => new Set(hashes.filter((hash) => hash <= known)));
  return 2 * [...some].filter((hash) => others.has(hash)).length > Math.min(some.size, others.size);
}

export function shareRows(a: Sketch, b: Sketch): boolean {
  return mostlyShared(a.rows, b.rows) || (a.size === b.size && mostlyShared(a.columns, b.columns));
}
