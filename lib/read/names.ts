import type { Notice } from '@/lib/core/notice';
import { detach } from './cells/word-list';
import { listSome, quote } from '@/lib/core/wording';

/** The name of a column that has none. Positions count from 1. */
export function generatedName(position: number): string {
  return `column${position}`;
}

export function isGeneratedName(name: string): boolean {
  return /^column\d+(_\d+)?$/.test(name);
}

export function tidyName(name: string): string {
  const visible = name.replace(/[\ufeff\u200b]/g, '').trim();
  return visible.replace(/\p{Cc}+/gu, ' ').normalize('NFC');
}

/** A different name for every column. A name that the file gives once is never changed. */
export function uniqueNames(spelled: string[]): { names: string[]; notices: Notice[] } {
  const given = spelled.map((name) => detach(tidyName(name)));
  const taken = new Set(given);
  const lastSuffix = new Map<string, number>();
  const renamed: { from: string; to: string }[] = [];
  const names = given.map((name, index) => {
    const stem = name || generatedName(index + 1);
    let suffix = lastSuffix.get(stem) ?? 1;
    let unique = stem;
    if (name ? lastSuffix.has(stem) : taken.has(stem)) {
      while (taken.has(unique)) unique = `${stem}_${++suffix}`;
      if (name) renamed.push({ from: name, to: unique });
    }
    if (name) lastSuffix.set(stem, suffix);
    taken.add(unique);
    return unique;
  });
  if (renamed.length === 0) return { names, notices: [] };
  const changes = listSome(renamed.map(({ from, to }) => `another ${quote(from)} is now ${quote(to)}`));
  const columns = renamed.map(({ to }) => to);
  return {
    names,
    notices: [
      { code: 'repeated-names', level: 'info', message: `Some names are repeated: ${changes}.`, columns },
    ],
  };
}
