// Rows laid out for the loops of lib/kernels/assembly/log-loss.ts, which take them two at a time.
import code from '@/lib/generated/kernels/log-loss';
import { loadKernel, roundUp } from '@/lib/kernels/load';
import { gatherInts } from '@/lib/table/rows';

/** Arrays are passed as pointers. */
type Loop = (...numbers: number[]) => number;

const kernel = loadKernel<Record<'pairRows' | 'addActual' | 'addScaled' | 'addPooled', Loop>>(code);

export interface Rows {
  actual: Int32Array;
  /** The rows to learn from. */
  places: Int32Array;
  logShares: Float64Array;
}

/**
 * Each source has a value for each class, row by row, from which `usual` is taken. The sums have room for `size`
 * parameters. All of it is valid until the next call.
 */
export function pairRows(
  sources: readonly Float64Array[],
  { actual, places, logShares }: Rows,
  usual: Float64Array,
  size: number,
) {
  const [rows, classCount, count] = [places.length, logShares.length, sources.length];
  const space = kernel.open({
    source: [Float64Array, sources[0].length, 'uncleared'],
    evidence: [Float64Array, roundUp(rows, 2) * classCount * count, 'uncleared'],
    indices: [Int32Array, rows, 'uncleared'],
    logShares: [Float64Array, classCount],
    /** The offsets of a calibration, or the weights of a blend. */
    settings: [Float64Array, Math.max(classCount, count)],
    /** Each source's sum over the rows, for their own classes. */
    actualSums: [Float64Array, count],
    chances: [Float64Array, 2 * classCount],
    means: [Float64Array, 2 * count],
    gaps: [Float64Array, 2 * count],
    gradient: [Float64Array, 2 * size],
    hessian: [Float64Array, 2 * size * size],
  });
  const { run, source, evidence, indices, settings } = space;
  space.logShares.set(logShares);
  settings.set(usual);
  indices.set(places);
  sources.forEach((values, member) => {
    source.set(values);
    const into = evidence.byteOffset + 16 * member;
    run.pairRows(source.byteOffset, classCount, settings.byteOffset, indices.byteOffset, rows, into, count);
  });
  const labels = gatherInts(actual, places);
  indices.set(labels);
  run.addActual(
    evidence.byteOffset,
    classCount,
    count,
    indices.byteOffset,
    rows,
    space.actualSums.byteOffset,
  );
  return { ...space, rows, labels };
}

export type PairedRows = ReturnType<typeof pairRows>;

/** The first `count` sums, each of its two lanes together. They are cleared for the next pass. */
export function takeSums(lanes: Float64Array, count: number): Float64Array {
  const sums = new Float64Array(count);
  for (let i = 0; i < count; i++) sums[i] = lanes[2 * i] + lanes[2 * i + 1];
  lanes.fill(0, 0, 2 * count);
  return sums;
}
