import { expect, test } from 'vitest';
import { pack, unpack } from './plain-data';

test('numbers of every kind and typed arrays come back as they were', () => {
  const value = {
    text: 'größe\0',
    numbers: [0.1, NaN, -Infinity, 2 ** 53, null],
    arrays: [Float64Array.of(1, NaN, 3).subarray(1), Int32Array.of(-1), Uint8Array.of(7), Float32Array.of()],
  };
  expect(unpack(pack(value))).toStrictEqual(value);
});

test('the bytes are MessagePack, with an Int32Array as extension 5', () => {
  expect([...pack({ a: Int32Array.of(258) })]).toEqual([0x81, 0xa1, 0x61, 0xd6, 5, 2, 1, 0, 0]);
});

test.each([[() => 1], [new Map()], [new URL('file:///')]])('%o is refused', (part) => {
  expect(() => pack({ part })).toThrow(/not plain data/);
});
