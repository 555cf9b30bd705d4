import code from '@/lib/generated/kernels/boosting';
import { loadKernel } from '@/lib/kernels/load';

/** See lib/kernels/assembly/boosting.ts. */
export const kernel = loadKernel<{
  boost(layout: number, rounds: number, mostLeaves: number, trees: number): number;
  applyRounds(
    trees: number,
    rounds: number,
    classes: number,
    bins: number,
    stride: number,
    leafOfRow: number,
    scores: number,
  ): number;
}>(code);

/** Arrays over the rows are padded to whole words of a bit set. */
export const ROW_BLOCK = 64;
