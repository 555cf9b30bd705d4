import type { Metric } from '@/lib/evaluation/types';
import { foldOfFamily } from './examples';
import { ALGORITHM_SETS, type AlgorithmSet } from './performance';
import type { Calibration } from './recommenders';
import type { CorpusDataset } from './types';

export interface StoredCalibration {
  algorithmSet: AlgorithmSet;
  metric: Metric;
  /** From the whole corpus. */
  whole: Calibration;
  /** From all but one fold of families. */
  heldOut: Calibration[];
}

/** What recommendations are made from. */
export interface Knowledge {
  datasets: CorpusDataset[];
  calibrations: StoredCalibration[];
}

/** The calibration for just these algorithms where there is one, else that for all. It never saw `family`. */
export function calibrationFor(
  { calibrations }: Knowledge,
  algorithms: readonly string[],
  metric: Metric,
  family?: string,
): Calibration {
  const same = (ids: readonly string[]) => ids.toSorted().join() === algorithms.toSorted().join();
  const forMetric = calibrations.filter((stored) => stored.metric === metric);
  const stored =
    forMetric.find(({ algorithmSet }) => same(ALGORITHM_SETS[algorithmSet])) ??
    forMetric.find(({ algorithmSet }) => algorithmSet === 'all');
  if (!stored)
    throw new Error(`The recommenders are not calibrated for ${metric}. Run: whichfit corpus evidence`);
  return family === undefined ? stored.whole : stored.heldOut[foldOfFamily(family)];
}
