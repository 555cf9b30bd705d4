// A new way of reading the file can rename its columns and their levels, or lose them.
import type { AnalysisOptions } from '@/lib/analysis/options';
import { quote } from '@/lib/core/wording';
import type { Preview, PreviewColumn } from '@/lib/roles/types';

type Reading = Pick<Preview, 'columns' | 'format'>;

/** In any other option, a text that is a column's name means that column. A new option so needs nothing here. */
const NAME_NO_COLUMN = [
  ...['encoding', 'delimiter', 'sheet', 'decimal', 'dateOrder', 'missing', 'notMissing'],
  ...['metric', 'algorithms', 'recommender', 'positiveClass'],
];

/** For each earlier column, the one of its name or else, in a table of the same shape, the one in its place. */
function successorsOf(before: Reading, after: Reading) {
  const byName = new Map(after.columns.map((column) => [column.name, column]));
  const earlierNames = new Set(before.columns.map(({ name }) => name));
  const sameShape =
    before.format.sheet === after.format.sheet && before.columns.length === after.columns.length;
  const renamed = (column: PreviewColumn) =>
    sameShape && !earlierNames.has(column.name) ? column : undefined;
  return new Map(
    before.columns.map((was, place) => [
      was.name,
      { was, is: byName.get(was.name) ?? (after.columns[place] && renamed(after.columns[place])) },
    ]),
  );
}

/** The same level, or the only one that differs from it just in what an encoding can garble. */
function levelNow(level: string, { levels = [] }: PreviewColumn): string | undefined {
  if (levels.includes(level)) return level;
  const plain = (text: string) => text.replace(/[^ -~]+/g, '?');
  const alike = levels.filter((other) => plain(other) === plain(level));
  return alike.length === 1 ? alike[0] : undefined;
}

/** Undefined unless it still gives every level one place. */
function orderNow(order: string[], column: PreviewColumn): string[] | undefined {
  // Too many levels to list, so the order came through the API, and only the reader can judge it.
  if (!column.levels) return order.length >= column.distinct ? order : undefined;
  const levels = [...new Set(order.flatMap((level) => levelNow(level, column) ?? []))];
  return levels.length === column.levels.length ? levels : undefined;
}

/** Keeps each choice that still has something to apply to, under its new name. `cleared` words the others. */
export function carryOver(options: AnalysisOptions, before: Reading, after: Reading) {
  const successors = successorsOf(before, after);
  const cleared = new Set<string>();
  const clear = (what: string) => void cleared.add(what);
  function nameNow(name: unknown): unknown {
    const found = typeof name === 'string' && successors.get(name);
    return found ? (found.is?.name ?? clear(`the role of ${quote(found.was.name)}`)) : name;
  }

  const next: AnalysisOptions = Object.fromEntries(
    Object.entries(options).map(([option, value]) => {
      if (NAME_NO_COLUMN.includes(option)) return [option, value];
      if (!Array.isArray(value)) return [option, nameNow(value)];
      const items = value.flatMap((item) => nameNow(item) ?? []);
      return [option, items.length > 0 ? items : undefined];
    }),
  );

  next.types = options.types?.flatMap((chosen) => {
    const column = successors.get(chosen.name)?.is;
    if (!column) return clear(`the type of ${quote(chosen.name)}`) ?? [];
    const levels = chosen.levels && orderNow(chosen.levels, column);
    if (chosen.levels && !levels) return clear(`the order of ${quote(column.name)}`) ?? [];
    return { ...chosen, name: column.name, levels };
  });

  const target = options.target === undefined ? undefined : successors.get(options.target);
  if (!target) return { options: next, cleared: [...cleared] };
  const { was, is } = target;
  const type = next.types?.find(({ name }) => name === is?.name)?.type ?? is?.type;
  if (options.targetBins && type !== 'numeric') next.targetBins = clear(`the cut of ${quote(was.name)}`);
  const { positiveClass } = options;
  if (positiveClass !== undefined) {
    const isLevel = was.levels?.includes(positiveClass);
    const stays = is && next.targetBins === options.targetBins;
    next.positiveClass =
      (stays ? (isLevel ? levelNow(positiveClass, is) : positiveClass) : undefined) ??
      clear('the positive class');
  }
  return { options: next, cleared: [...cleared] };
}
