import type { AnalysisOptions } from '@/lib/analysis/options';
import type { ColumnRole, Preview } from '@/lib/roles/types';
import type { ColumnType, FormatSettings } from '@/lib/table/types';

/** What each part of the preview is given. */
export interface EditorProps {
  preview: Preview;
  options: AnalysisOptions;
  onChange(options: AnalysisOptions): void;
}

const ROLE_OPTIONS = { target: 'target', group: 'group', time: 'time', fold: 'foldColumn' } as const;

function without(names: string[] | undefined, name: string): string[] | undefined {
  const rest = names?.filter((other) => other !== name);
  return rest?.length ? rest : undefined;
}

/** The role that the user has given a column, if any. */
export function chosenRole(options: AnalysisOptions, name: string): ColumnRole | undefined {
  for (const role of ['target', 'group', 'time', 'fold'] as const) {
    if (options[ROLE_OPTIONS[role]] === name) return role;
  }
  if (options.ignore?.includes(name)) return 'ignored';
  return options.keep?.includes(name) ? 'predictor' : undefined;
}

/** A column has one role, so the new one replaces whatever it was given before. */
export function withRole(options: AnalysisOptions, name: string, role: ColumnRole): AnalysisOptions {
  const next = { ...options, ignore: without(options.ignore, name), keep: without(options.keep, name) };
  for (const option of Object.values(ROLE_OPTIONS)) if (next[option] === name) next[option] = undefined;
  if (role === 'ignored') next.ignore = [...(next.ignore ?? []), name];
  else if (role === 'predictor') next.keep = [...(next.keep ?? []), name];
  else next[ROLE_OPTIONS[role]] = name;
  return next.target === options.target ? next : { ...next, targetBins: undefined, positiveClass: undefined };
}

export function withType(
  options: AnalysisOptions,
  name: string,
  type: ColumnType,
  levels?: string[],
): AnalysisOptions {
  const others = options.types?.filter((column) => column.name !== name) ?? [];
  const next = { ...options, types: [...others, { name, type, levels }] };
  // Only numbers can be cut, and the positive class was one of the cut's.
  const spoilsCut = name === options.target && options.targetBins && type !== 'numeric';
  return spoilsCut ? { ...next, targetBins: undefined, positiveClass: undefined } : next;
}

/** Where the header lies on one sheet says nothing of another. */
export function withFormat(options: AnalysisOptions, change: FormatSettings): AnalysisOptions {
  return { ...options, ...('sheet' in change && { skipRows: undefined, header: undefined }), ...change };
}

/** The options that a preview depends on. The rest only steer the run, and need no new look at the file. */
export function previewOptionsOf(options: AnalysisOptions): AnalysisOptions {
  const unset = undefined;
  return {
    ...options,
    metric: unset,
    algorithms: unset,
    tune: unset,
    recommender: unset,
    seed: unset,
    allRows: unset,
    timeLimit: unset,
  };
}
