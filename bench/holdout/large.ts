// The check's cost on a million rows, made in memory.
import { createRandom } from '@/lib/core/random';
import type { Column, Table } from '@/lib/table/types';

const ROWS = 1_000_000;
const ROWS_A_SUBJECT = 5;
export const PLANTED = ['nothing', 'subjects', 'twins', 'drift'] as const;

/** Twelve measurements, four counts, two categories and a date. The class follows what is planted, if anything. */
export function largeTable(planted: (typeof PLANTED)[number]): Table {
  const random = createRandom(1, planted);
  const subjects = ROWS / ROWS_A_SUBJECT;
  const subjectOf = new Int32Array(ROWS).map(() => random.below(subjects));
  const draw = (cell: () => number, fixed: boolean) => {
    const drawn = new Float64Array(fixed ? subjects : ROWS).map(cell);
    return fixed ? Float64Array.from(subjectOf, (subject) => drawn[subject]) : drawn;
  };
  const numbers = (name: string, values: Float64Array): Column => ({
    name,
    type: 'numeric',
    values,
    missing: 0,
  });
  const labels = (name: string, codes: Int32Array, count: number): Column => {
    const levels = Array.from({ length: count }, (_, level) => level.toString(36));
    return { name, type: 'nominal', codes, levels, missing: 0 };
  };
  const days = draw(() => 18_000 + random.below(1200), false);
  const lots = draw(() => random.below(2), planted !== 'nothing');
  const classes = planted === 'drift' ? days.map((day) => Math.floor(day / 100) % 2) : lots;
  const measurement = () => Math.round(300 * random.normal()) / 100;
  const columns: Column[] = [
    ...Array.from({ length: 12 }, (_, at) =>
      numbers(`x${at}`, draw(measurement, planted === 'twins' && at < 8)),
    ),
    ...[5, 20, 80, 400].map((count) =>
      numbers(
        `n${count}`,
        draw(() => random.below(count), false),
      ),
    ),
    labels(
      'city',
      new Int32Array(ROWS).map(() => random.below(40)),
      40,
    ),
    labels(
      'Kunde',
      planted === 'subjects' ? subjectOf : subjectOf.map(() => random.below(subjects)),
      subjects,
    ),
    { name: 'when', type: 'date', values: days, missing: 0 },
    labels('class', Int32Array.from(classes), 2),
  ];
  return {
    name: planted,
    rows: ROWS,
    columns,
    head: [],
    format: { kind: 'delimited', gzipped: false },
    notices: [],
    labelsOf: (column) => ('codes' in column ? column : null),
  };
}
