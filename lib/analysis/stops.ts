// The places along a column at which a model is asked for its chances.
import { cycleOf, cyclesIn } from '@/lib/features/dates';
import { isNumberColumn, type CategoryColumn, type Column, type NumberColumn } from '@/lib/table/types';
import { formatValues } from './profile';

const MOST_STOPS = 12;
/** Enough for every hour of the day. */
const MOST_LEVELS = 24;
/** Models say little about a column's farthest values, which would only squeeze the rest of the axis. */
const TAIL = 0.025;
const FEWEST_BLANKS = 0.01;

export interface Stop {
  label: string;
  /** Its place on an axis; null for a level or a blank. */
  value: number | null;
  /** Rows whose cells stand for it. */
  donors: number[];
}

/** One way to walk along a column. A date has several. */
export interface Walk {
  part: string | null;
  stops: Stop[];
  otherLevels: number;
}

/** Rows by their value or code, ascending, without the blanks. */
function groupRows(column: Column, rows: Int32Array): { groups: [number, number[]][]; blanks: number[] } {
  const groups = new Map<number, number[]>();
  const blanks: number[] = [];
  for (const row of rows) {
    const key = isNumberColumn(column) ? column.values[row] : column.codes[row];
    if (isNumberColumn(column) ? Number.isNaN(key) : key < 0) blanks.push(row);
    else if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return { groups: [...groups].sort(([a], [b]) => a - b), blanks };
}

/** The commonest levels of some rows: an ordinal column's in their order, and others by size. */
export function levelsIn(column: CategoryColumn, rows: Int32Array, most: number) {
  const { groups, blanks } = groupRows(column, rows);
  const common = groups.toSorted(([, a], [, b]) => b.length - a.length).slice(0, most);
  if (column.type === 'ordinal') common.sort(([a], [b]) => a - b);
  const stops = common.map(([code, donors]): Stop => ({ label: column.levels[code], value: null, donors }));
  return { stops, blanks, otherLevels: groups.length - common.length };
}

function evenlyAlong<Item>(sorted: Item[]): Item[] {
  const places = Array.from({ length: MOST_STOPS }, (_, i) => TAIL + ((1 - 2 * TAIL) * i) / (MOST_STOPS - 1));
  return [...new Set(places.map((place) => sorted[Math.round(place * (sorted.length - 1))]))];
}

function numberStops(column: NumberColumn, groups: [number, number[]][], most = MOST_STOPS): Stop[] {
  let chosen = groups;
  if (groups.length > most) {
    chosen = evenlyAlong(groups.flatMap((group) => group[1].map(() => group)));
    // Most rows share one value, such as zero, so the others are spread out too.
    if (chosen.length < MOST_STOPS / 2)
      chosen = [...new Set([...chosen, ...evenlyAlong(groups)])].sort(([a], [b]) => a - b);
  }
  const labels = formatValues(
    column,
    chosen.map(([value]) => value),
  );
  return chosen.map(([value, donors], i) => ({ label: labels[i], value, donors }));
}

/** A period stands for itself with all its rows, so that the hour or weekday of one date is not taken for a trend. */
function periodStops(column: NumberColumn, groups: [number, number[]][]): Stop[] {
  if (groups.length <= MOST_STOPS) return numberStops(column, groups);
  const edge = (i: number) => Math.floor((i * groups.length) / MOST_STOPS);
  const periods = Array.from({ length: MOST_STOPS }, (_, i) => groups.slice(edge(i), edge(i + 1)));
  const wholeDays = groups[groups.length - 1][0] - groups[0][0] > 2 * MOST_STOPS;
  const middles = periods.map((period) => period[period.length >> 1][0]);
  const labels = formatValues(column, wholeDays ? middles.map(Math.floor) : middles);
  return periods.map((period, i) => ({
    label: labels[i],
    value: middles[i],
    donors: period.flatMap(([, donors]) => donors),
  }));
}

function cycleWalks(column: NumberColumn, rows: Int32Array): Walk[] {
  return (column.cycles ? cyclesIn(column, rows) : []).map((part) => {
    const cycle = cycleOf(column, part);
    const stops = isNumberColumn(cycle)
      ? numberStops(cycle, groupRows(cycle, rows).groups, MOST_LEVELS)
      : levelsIn({ ...cycle, type: 'ordinal' }, rows, MOST_LEVELS).stops;
    return { part, stops, otherLevels: 0 };
  });
}

export function walksAlong(column: Column, rows: Int32Array): Walk[] {
  const blankStop = (donors: number[]): Stop[] =>
    donors.length >= FEWEST_BLANKS * rows.length ? [{ label: '(missing)', value: null, donors }] : [];
  if (!isNumberColumn(column)) {
    const most = column.type === 'ordinal' ? MOST_LEVELS : MOST_STOPS;
    const { stops, blanks, otherLevels } = levelsIn(column, rows, most);
    return [{ part: null, stops: [...stops, ...blankStop(blanks)], otherLevels }];
  }
  const { groups, blanks } = groupRows(column, rows);
  const stops = (column.type === 'date' ? periodStops : numberStops)(column, groups);
  const whole = { part: null, stops: [...stops, ...blankStop(blanks)], otherLevels: 0 };
  return [...(column.cycles === 'alone' ? [] : [whole]), ...cycleWalks(column, rows)];
}
