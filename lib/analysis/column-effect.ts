/** A model's mean chance of each class when one column is set alike in every row. */
export interface ColumnEffect {
  column: string;
  /** For a date: its hour, weekday or month, where that moves the chances more than the date itself. */
  part: string | null;
  /** `value` is the place on an axis, and null for a level or a blank. */
  points: { label: string; value: number | null; chances: number[] }[];
  /** Rarer levels that have no point. */
  otherLevels: number;
}

export interface Effects {
  classes: string[];
  /** The sample that the means are taken over. */
  rows: number;
  /** With no column changed. */
  average: number[];
  /** The most important first. */
  columns: ColumnEffect[];
}

/** How far a column moves the chance of one class, from its least to its greatest. */
export function swingOf({ points }: ColumnEffect, classIndex: number): number {
  const chances = points.map((point) => point.chances[classIndex]);
  return Math.max(...chances) - Math.min(...chances);
}
