import { expect, test } from 'vitest';
import code from '@/lib/generated/kernels/linear';
import { loadKernel } from './load';

test('arrays are aligned, apart, and seen by the kernel, however far the memory must grow', () => {
  const kernel = loadKernel(code);
  for (const length of [3, 1_000_001]) {
    const { run, twos, threes } = kernel.open({
      twos: [Float64Array, length],
      threes: [Float64Array, length],
    });
    twos.fill(2);
    threes.fill(3);
    expect(threes.byteOffset % 64).toBe(0);
    expect(run.dot(twos.byteOffset, threes.byteOffset, length)).toBe(6 * length);
  }
});

test('arrays start as zeros, whatever was there before', () => {
  const kernel = loadKernel(code);
  kernel.open({ old: [Uint8Array, 4096] }).old.fill(255);
  expect([...kernel.open({ fresh: [Int32Array, 5] }).fresh]).toEqual([0, 0, 0, 0, 0]);
});
