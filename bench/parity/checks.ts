import { mean } from '@/lib/core/statistics';
import { MEASURES } from '@/lib/measures/registry';
import { markdownTable, verdictOf } from '../support/markdown';
import { peerOf } from '../support/peers';
import type { Entry } from '../support/reference';

/** Our answers on one dataset beside the peers'. */
export interface Comparison {
  entry: Entry;
  error?: string;
  counts?: Pick<Entry, 'rows' | 'columns' | 'classes'>;
  measures: { id: string; ours: number | null; peer: number | null }[];
  /** `points` is our accuracy less the peer's; `agreement` is the share of rows given the same class. */
  algorithms: { id: string; points: number; agreement: number }[];
}

export interface Check {
  text: string;
  passed: boolean;
}

/** In accuracy points: the mean absolute difference, and how much worse we may be on average. */
const LIMITS: Record<string, { absolute: number; worse?: number }> = {
  ibk: { absolute: 0.5 },
  c45: { absolute: 0.3 },
  part: { absolute: 0.3 },
  'naive-bayes': { absolute: 0.3 },
  oner: { absolute: 0.3 },
  'kernel-density': { absolute: 0.3 },
  'decision-tree': { absolute: 1.3, worse: 0.2 },
  'random-forest': { absolute: 1.3, worse: 0.2 },
  svm: { absolute: 0.3, worse: 0.2 },
  'logistic-regression': { absolute: 0.3, worse: 0.2 },
  knn: { absolute: 0.5, worse: 0.2 },
  'gradient-boosting': { absolute: 1.3, worse: 0.2 },
};
const MEASURE_TOLERANCE = 1e-6;
const LEAST_SHARE_OF_MEASURES = 0.99;
const STATLOG_TOLERANCE = 2e-4;

/** Michie, Spiegelhalter and Taylor (1994), by corpus id. */
export const STATLOG: Record<string, Record<string, number>> = {
  vehicle: { sdRatio: 1.5392, cancor1: 0.842, cancor2: 0.8189, fract1: 0.4696, fract2: 0.9139 },
  diabetes: { sdRatio: 1.0377, cancor1: 0.5507, fract1: 1 },
  'heart-statlog': { sdRatio: 1.0612, cancor1: 0.7384, fract1: 1 },
};

const signed = (value: number) => `${value < 0 ? '' : '+'}${value.toFixed(2)}`;
const percent = (share: number) => `${(100 * share).toFixed(2)}%`;
const listed = (lines: string[]) => lines.map((line) => `- ${line}\n`).join('');

function tableCheck(head: string[], rows: { cells: string[]; passed: boolean }[]): Check {
  const lines = rows.map(({ cells, passed }) => [...cells, verdictOf(passed)]);
  const passed = rows.length > 0 && rows.every((row) => row.passed);
  return { text: markdownTable([...head, 'Passes'], lines), passed };
}

export function checkCounts(comparisons: Comparison[]): Check {
  const describe = ({ rows, columns, classes }: NonNullable<Comparison['counts']>) =>
    `${rows} rows, ${columns} predictors, ${classes} classes`;
  const faults = comparisons.flatMap(({ entry, counts, error }) => {
    if (!counts) return `${entry.id}: ${error}`;
    return describe(counts) === describe(entry)
      ? []
      : `${entry.id}: ${describe(counts)}, not ${describe(entry)}`;
  });
  const right = comparisons.length - faults.length;
  return {
    text: `${right} of ${comparisons.length} files run, with the manifest's rows, predictors and classes.\n${listed(faults)}`,
    passed: faults.length === 0,
  };
}

/** The limit on being worse holds for the whole corpus only: over a part of it, that mean is mostly noise. */
export function checkAlgorithms(
  comparisons: Comparison[],
  algorithms: string[],
  wholeCorpus: boolean,
): Check {
  const rows = algorithms.map((id) => {
    const results = comparisons.flatMap(({ entry, algorithms: all }) =>
      all.filter((result) => result.id === id).map((result) => ({ ...result, dataset: entry.id })),
    );
    const limit = LIMITS[id];
    const worse = wholeCorpus ? limit.worse : undefined;
    const absolute = mean(results.map(({ points }) => Math.abs(points)));
    const average = mean(results.map(({ points }) => points));
    const widest = results.toSorted((a, b) => Math.abs(b.points) - Math.abs(a.points)).at(0);
    return {
      cells: [
        id,
        peerOf(id),
        absolute.toFixed(3),
        String(limit.absolute),
        signed(average),
        worse ? `-${worse}` : '',
        percent(mean(results.map(({ agreement }) => agreement))),
        widest?.points ? `${signed(widest.points)} ${widest.dataset}` : '',
      ],
      passed: absolute <= limit.absolute && average >= -(worse ?? Infinity),
    };
  });
  return tableCheck(
    ['Algorithm', 'Peer', 'Mean absolute', 'Limit', 'Mean', 'Limit', 'Same class', 'Widest'],
    rows,
  );
}

function isClose({ ours, peer }: Comparison['measures'][number]): boolean {
  if (ours === null || peer === null) return ours === peer;
  return Math.abs(ours - peer) <= MEASURE_TOLERANCE * Math.max(1, Math.abs(peer));
}

export function checkMeasures(comparisons: Comparison[]): Check {
  const values = comparisons.flatMap(({ entry, measures }) =>
    measures.map((value) => ({ ...value, dataset: entry.id })),
  );
  const rows = ['smith', 'uddin'].map((paper) => {
    const ids = MEASURES.filter((info) => [paper, 'both'].includes(info.paper)).map(({ id }) => id);
    const own = values.filter(({ id }) => ids.includes(id));
    const share = own.filter(isClose).length / own.length;
    return {
      cells: [paper, String(own.length), percent(share), percent(LEAST_SHARE_OF_MEASURES)],
      passed: share >= LEAST_SHARE_OF_MEASURES,
    };
  });
  const misses = values
    .filter((value) => !isClose(value))
    .map(
      ({ dataset, id, ours, peer }) =>
        `${dataset} ${id}: ${ours?.toPrecision(8)}, not ${peer?.toPrecision(8)}`,
    );
  const { text, passed } = tableCheck(['Measures', 'Values', `Within ${MEASURE_TOLERANCE}`, 'Limit'], rows);
  return { text: `${text}\n${listed(misses)}`, passed };
}

export function checkStatlog(comparisons: Comparison[]): Check {
  const rows = comparisons.flatMap(({ entry, measures }) =>
    Object.entries(STATLOG[entry.id] ?? {}).map(([id, value]) => {
      const ours = measures.find((each) => each.id === id)?.ours ?? NaN;
      return {
        cells: [entry.id, id, ours.toFixed(5), value.toFixed(4)],
        passed: Math.abs(ours - value) <= STATLOG_TOLERANCE,
      };
    }),
  );
  return tableCheck(['Dataset', 'Measure', 'Ours', 'Statlog'], rows);
}
