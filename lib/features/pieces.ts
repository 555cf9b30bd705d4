// Training rows that are encoded piece by piece, as they are asked for.
import { once } from '@/lib/core/memo';
import type { Pieces } from '@/lib/table/matrix';
import { gatherFloats, gatherInts } from '@/lib/table/rows';
import type { Frame } from '@/lib/table/types';
import { encode, withHeldOutShares, type Encoder } from './encoding';

/** The same values as `withHeldOutShares` gives. */
export function trainingPieces(
  encoder: Encoder,
  train: Frame,
  known: Parameters<typeof withHeldOutShares>[3],
): Pieces {
  const make = (index: number) => {
    const one = { outputs: [encoder.outputs[index]] };
    return withHeldOutShares(one, train, encode(one, train), known).columns[0];
  };
  // A class share depends on all the other rows, so its column is kept.
  const shares = encoder.outputs.map((output, index) =>
    output.kind === 'lookup' && output.label !== undefined ? once(() => make(index)) : null,
  );
  return {
    width: encoder.outputs.length,
    column: make,
    take(places) {
      const { columns } = encode(encoder, { ...train, rows: gatherInts(train.rows, places) });
      shares.forEach((whole, index) => whole && columns[index].set(gatherFloats(whole(), places)));
      return { rows: places.length, columns };
    },
  };
}
