import { memoByIdentity } from '@/lib/core/memo';
import type { Problem } from '@/lib/table/types';
import type { MeasureInfo } from './types';

export interface MeasureOptions {
  seed: number;
  /** Take no sample, except where a matrix would be too large to decompose. */
  allRows?: boolean;
}

/** One table being measured. Intermediates are remembered for as long as it lives. */
export interface Subject extends MeasureOptions {
  problem: Problem;
}

/** A value, with the sample that it was taken on if any; or the reason why there is none. */
export type Reading = { value: number; note?: string } | { value: null; note: string };

export interface Measure extends MeasureInfo {
  compute(subject: Subject): Reading;
}

export function undefinedBecause(note: string): Reading {
  return { value: null, note };
}

/** An intermediate that several measures need: computed on first use, once for each subject. */
export function shared<T>(compute: (subject: Subject) => T): (subject: Subject) => T {
  return memoByIdentity(compute);
}
