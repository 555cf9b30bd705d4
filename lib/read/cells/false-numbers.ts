// Labels that are spelled like decimals.
import { COMMA, WORD, type Cells } from './cells';
import { isNoNumber } from './missing';
import { spellingsOf } from './spellings';

const LIST = /^(?:0|[1-9]\d?)(?:, ?(?:0|[1-9]\d?))*$/;
/** Decimals ascend half the time, so this many different ones all do so once in 250 columns. */
const TELLING_LISTS = 8;

/** A cell such as 1.10 that shows the column to hold versions or sections: 1.1 is there too, and the second parts count on from 10. */
export function versionExample(cells: Cells): string | undefined {
  const { styles, values, length } = cells;
  if (!cells.words.every(isNoNumber)) return undefined;
  const ones = new Set<number>();
  const tens = new Set<number>();
  const minors = new Set<number>();
  for (let row = 0; row < length; row++) {
    const [style, value] = [styles[row], values[row]];
    if (style === WORD || style === 0) continue;
    const minor = Math.round(value * 100) % 100;
    if (style > 2 || value < 0 || (style === 2 && minor < 10) || ones.size > 1000) return undefined;
    if (style === 1 && minor === 10) ones.add(value);
    if (style === 2) minors.add(minor);
    if (style === 2 && minor === 10) tens.add(value);
  }
  const clash = [...tens].find((value) => ones.has(value));
  return Math.max(...minors) < 10 + 1.5 * minors.size ? clash?.toFixed(2) : undefined;
}

/** A cell such as 3,4 that shows the column to hold the numbers of the answers ticked, each of which also occurs alone. */
export function listExample(cells: Cells, commasAreOdd: boolean): string | undefined {
  const isShort = (style: number, row: number) =>
    style === WORD ||
    ((style === 0 || style === COMMA + 1 || style === COMMA + 2) && cells.values[row] < 100);
  if (!cells.words.every((word) => LIST.test(word) || isNoNumber(word)) || !cells.styles.every(isShort))
    return undefined;
  const texts = spellingsOf(cells).texts.filter((text) => !isNoNumber(text));
  const joined = texts.filter((text) => text.includes(','));
  if (joined.length === 0 || !texts.every((text) => LIST.test(text))) return undefined;
  const lists = joined.map((text) => text.split(',').map(Number));
  if (lists.some((list) => new Set(list).size < list.length)) return undefined;
  if (lists.some((list) => list.length > 2)) return joined[0];
  const answers = new Set(lists.flat());
  const alone = [...answers].filter((answer) => texts.includes(String(answer)));
  // Halves, as in 1,5 and 2,5, are decimals.
  if (alone.length < 0.75 * answers.size || lists.every(([, second]) => second === 5)) return undefined;
  const ascend = lists.length >= TELLING_LISTS && lists.every(([first, second]) => first < second);
  return commasAreOdd || ascend ? joined[0] : undefined;
}
