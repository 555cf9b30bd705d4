// Plain data as bytes: MessagePack, with an extension type for each kind of typed array. Unpacking runs no code.
import { decode, encode, ExtensionCodec } from '@msgpack/msgpack';

/** A type's place here is its number in stored files, so add new ones at the end. Their bytes are little-endian. */
const ARRAY_TYPES = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
];

const isPlain = (value: unknown) =>
  Array.isArray(value) || ArrayBuffer.isView(value) || Object.getPrototypeOf(value) === Object.prototype;

const extensionCodec = new ExtensionCodec();
ARRAY_TYPES.forEach((ArrayType, type) =>
  extensionCodec.register({
    type,
    encode(value) {
      if (!isPlain(value)) throw new TypeError(`${String(value)} is not plain data.`);
      return value instanceof ArrayType
        ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
        : null;
    },
    // A copy, since an array must start at a multiple of its element's size.
    decode: (bytes) => new ArrayType(new Uint8Array(bytes).buffer),
  }),
);

/** Takes JSON's values, any number and typed arrays, and throws on anything else. */
export function pack(value: unknown): Uint8Array {
  return encode(value, { extensionCodec, ignoreUndefined: true });
}

export function unpack(bytes: Uint8Array): unknown {
  return decode(bytes, { extensionCodec });
}
