import { once } from '@/lib/core/memo';

const ENGLISH = 'january february march april may june july august september october november december'.split(
  ' ',
);
const LANGUAGES = 'de fr es pt it nl sv da nb pl tr id ru'.split(' ');

const plain = (name: string) =>
  name
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\p{M}.]/gu, '');

/** Each month's names in the other languages, and their beginnings. One that two months share has the number 0. */
const otherNames = once(() => {
  // Excel's German for March.
  const numbers = new Map([['mrz', 3]]);
  for (const language of LANGUAGES) {
    for (const month of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, { day: 'numeric', month, timeZone: 'UTC' });
      for (let number = 1; number <= 12; number++) {
        const parts = format.formatToParts(Date.UTC(2000, number - 1));
        const name = plain(parts.find(({ type }) => type === 'month')?.value ?? '');
        for (let length = 3; length <= name.length; length++) {
          const start = name.slice(0, length);
          numbers.set(start, (numbers.get(start) ?? number) === number ? number : 0);
        }
      }
    }
  }
  return numbers;
});

/** From 1; 0 for a word that is no month. */
export function monthNumber(name: string): number {
  const lower = name.toLowerCase();
  return ENGLISH.findIndex((month) => month.startsWith(lower)) + 1 || (otherNames().get(plain(name)) ?? 0);
}
