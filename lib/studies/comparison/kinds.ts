import type { MetaFeatures } from '@/lib/measures/types';

/** A kind of table that people can recognise in their own. */
export interface TableKind {
  /** Completes "on tables with ...". */
  label: string;
  measure: string;
  holds(value: number): boolean;
}

export const TABLE_KINDS: TableKind[] = [
  { label: 'under 300 rows', measure: 'instances', holds: (rows) => rows < 300 },
  { label: '3,000 rows or more', measure: 'instances', holds: (rows) => rows >= 3000 },
  { label: 'up to 6 predictors', measure: 'attributes', holds: (columns) => columns <= 6 },
  { label: '30 predictors or more', measure: 'attributes', holds: (columns) => columns >= 30 },
  { label: 'two classes', measure: 'classes', holds: (classes) => classes === 2 },
  { label: 'five classes or more', measure: 'classes', holds: (classes) => classes >= 5 },
  { label: 'only numeric predictors', measure: 'discretePct', holds: (share) => share === 0 },
  { label: 'mostly categorical predictors', measure: 'discretePct', holds: (share) => share > 50 },
  { label: 'missing cells', measure: 'missingPct', holds: (share) => share > 0 },
  { label: '75% of rows in one class', measure: 'maxClassPct', holds: (share) => share >= 75 },
];

export function isOfKind(features: MetaFeatures, { measure, holds }: TableKind): boolean {
  const value = features[measure];
  return value != null && holds(value);
}
