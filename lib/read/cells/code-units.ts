let held = '';
let units = new Uint16Array(1 << 14);
let bytes = Buffer.from(units.buffer);

/**
 * A text's UTF-16 code units, valid until another text's are asked for. A loop over them is several times faster than
 * one over charCodeAt, and the words of one block share a single copy.
 */
export function unitsOf(text: string): Uint16Array {
  if (text === held) return units;
  if (text.length > units.length) {
    units = new Uint16Array(2 * text.length);
    bytes = Buffer.from(units.buffer);
  }
  bytes.write((held = text), 'utf16le');
  return units;
}
