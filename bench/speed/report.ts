import { quantile } from '@/lib/core/statistics';
import type { Entry } from '../support/reference';

/** What every section is given. */
export interface Run {
  seed: number;
  /** Where generated tables go. */
  folder: string;
  algorithms: string[];
  /** The corpus in this run's random order. */
  shuffled(): Entry[];
  /** How many of them to draw. */
  draw: number;
  /** The rows of a generated table, after `--scale`. */
  rows(usual: number): number;
}

/** One line of the table of targets. */
export interface Line {
  work: string;
  measured: string;
  target: string;
  met: boolean;
  memory?: string;
}

export interface Section {
  lines: Line[];
  /** Markdown: the figures behind the lines. */
  detail?: string;
}

const significant = (value: number, digits: number) =>
  value.toLocaleString('en', { maximumSignificantDigits: digits });

export const formatCount = (value: number) => value.toLocaleString('en');
export const formatSeconds = (seconds: number) => `${significant(seconds, 3)} s`;
export const formatRatio = (ratio: number) => `${significant(ratio, ratio < 10 ? 3 : 2)}x`;
export const formatBytes = (bytes: number) => `${formatCount(Math.round(bytes / 1e6))} MB`;
export const median = (values: readonly number[]) =>
  quantile(
    values.toSorted((a, b) => a - b),
    0.5,
  );

export function ratioLine(work: string, ours: number, other: number, target: number, memory?: string): Line {
  const measured = `${formatRatio(other / ours)} (${formatSeconds(ours)} against ${formatSeconds(other)})`;
  return { work, measured, target: `${target}x`, met: other / ours >= target, memory };
}

export function timeLine(work: string, seconds: number, target: number, memory?: string): Line {
  return { work, measured: formatSeconds(seconds), target: `${target} s`, met: seconds <= target, memory };
}

/** Does the items one after another, so that no two timings share the machine. */
export async function inTurn<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

export function repeat<Result>(times: number, work: (turn: number) => Promise<Result>): Promise<Result[]> {
  return inTurn([...Array(times).keys()], work);
}
