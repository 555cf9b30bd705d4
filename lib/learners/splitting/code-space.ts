import type { Arrays } from '@/lib/kernels/load';

/** The memory of lib/kernels/assembly/trees/codes.ts, for columns of at most `mostCodes` codes. */
export function codeLayout(rows: number, columns: number, mostCodes: number) {
  return {
    codes: [Int32Array, rows * columns, 'uncleared'],
    codeCounts: [Int32Array, columns],
    codeBits: [BigInt64Array, (mostCodes >> 6) + 1],
    wordBits: [BigInt64Array, (mostCodes >> 12) + 1],
    keys: [Int32Array, rows, 'uncleared'],
    present: [Int32Array, rows, 'uncleared'],
    ends: [Int32Array, rows, 'uncleared'],
    sorted: [BigInt64Array, rows, 'uncleared'],
    counts: [Int32Array, mostCodes],
  } as const;
}

export interface CodeExports {
  bindCodes(rows: number, ...pointers: number[]): void;
}

export function pointers(...arrays: ArrayBufferView[]): number[] {
  return arrays.map((array) => array.byteOffset);
}

export function bindCodes(space: Arrays<ReturnType<typeof codeLayout>> & { run: CodeExports }): void {
  const { codes, codeCounts, codeBits, wordBits, keys, present, ends, sorted, counts } = space;
  space.run.bindCodes(
    keys.length,
    ...pointers(codes, codeCounts, codeBits, wordBits, keys, present, ends, sorted, counts),
  );
}
