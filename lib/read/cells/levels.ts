import type { Spellings } from './spellings';

/** Short answers whose case never matters. */
const FAMILIAR = new Set(['y', 'n', 'm', 'f', 't', 'no', 'ok', 'si', 'ja', 'up', 'on']);
/** Slips of the shift key are rarer than this among the cells of the labels concerned. */
const DELIBERATE_SHARE = 0.15;

/** Equal for texts that differ only in ways that cannot be seen, and for 1 and 1.0. Not for 1.1 and 1.10, which may be versions. */
function exactKey(text: string): string {
  if (/^-?(?:0|[1-9]\d{0,30})(?:\.0{1,30}|,0{1,2})$/.test(text)) return text.replace(/[.,]0+$/, '');
  if (/^[!-~]*$/.test(text)) return text;
  return text
    .normalize('NFC')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Also equal whatever the case, the width of the letters, the kind of apostrophe, or a full stop at the end. */
function looseKey(text: string): string {
  const key = exactKey(text).replace(/[！-～]/g, (wide) => wide.normalize('NFKC'));
  return key
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/(?<=[\p{L}\d])\.$/u, '');
}

/** A spreadsheet drops the zeros at the end of a decimal. */
function roundedKey(text: string): string {
  return looseKey(/^-?\d{1,30}\.\d{1,30}$/.test(text) ? text.replace(/\.?0*$/, '') : text);
}

function groupBy(indices: Iterable<number>, keyOf: (index: number) => string): number[][] {
  const groups = new Map<string, number[]>();
  for (const index of indices) {
    const key = keyOf(index);
    const group = groups.get(key);
    if (group) group.push(index);
    else groups.set(key, [index]);
  }
  return [...groups.values()];
}

/** Case can be the whole difference in short codes (Aa, aa) and where a capital is inside a word (hId, hid). */
function caseMayMatter(texts: string[]): boolean {
  const key = looseKey(texts[0]);
  return (key.length <= 2 && !FAMILIAR.has(key)) || texts.some((text) => /\p{Ll}\p{Lu}/u.test(text));
}

/** The spellings (of those at `indices`) that mean one level, group by group. */
export function groupSpellings({ texts, counts }: Spellings, indices: number[]): number[][] {
  const cellsOf = (group: number[]) => group.reduce((sum, index) => sum + counts[index], 0);
  const split = (group: number[]) => groupBy(group, (index) => exactKey(texts[index]));
  const groups = groupBy(indices, (index) => looseKey(texts[index]));
  const doubtful = new Set(
    groups.filter((group) => group.length > 1 && caseMayMatter(group.map((index) => texts[index]))),
  );
  let cells = 0;
  let minority = 0;
  let slips = 0;
  for (const group of doubtful) {
    const sizes = split(group).map(cellsOf);
    cells += cellsOf(group);
    minority += cellsOf(group) - sizes.reduce((a, b) => Math.max(a, b));
    slips += sizes.length - 1;
  }
  const isDeliberate =
    minority > DELIBERATE_SHARE * cells && (minority > slips || groups.length === 1 || slips > 2);
  if (!isDeliberate) return groups;
  return groups
    .flatMap((group) => (doubtful.has(group) ? split(group) : [group]))
    .sort((a, b) => a[0] - b[0]);
}

/** Finds the level that a text means: the one spelled like it, else the only one like it but for case or final zeros. -1 if none. */
export function levelFinder(levels: readonly string[]): (text: string) => number {
  const keyed = [(text: string) => text, exactKey, roundedKey].map((keyOf) => {
    const codes = new Map<string, number>();
    levels.forEach((level, code) => {
      const key = keyOf(level);
      codes.set(key, codes.has(key) ? -1 : code);
    });
    return { keyOf, codes };
  });
  return (text) => {
    for (const { keyOf, codes } of keyed) {
      const code = codes.get(keyOf(text));
      if (code !== undefined) return code;
    }
    return -1;
  };
}
