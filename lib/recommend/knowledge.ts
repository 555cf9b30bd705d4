import type { Metric } from '@/lib/evaluation/types';
import { ALGORITHM_SETS, type AlgorithmSet } from './performance';
import type { Calibration } from './recommenders';
import type { CorpusDataset, CorpusSource } from './types';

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
  /** With `mine`, only the user's own datasets are learned from, where they are enough. */
  source?: CorpusSource;
}

/** The calibration for just these algorithms where there is one, else that for all. */
export function calibrationFor(
  calibrations: readonly StoredCalibration[],
  algorithms: readonly string[],
  metric: Metric,
): StoredCalibration {
  const same = (ids: readonly string[]) => ids.toSorted().join() === algorithms.toSorted().join();
  const forMetric = calibrations.filter((stored) => stored.metric === metric);
  const stored =
    forMetric.find(({ algorithmSet }) => same(ALGORITHM_SETS[algorithmSet])) ??
    forMetric.find(({ algorithmSet }) => algorithmSet === 'all');
  if (!stored)
    throw new Error(`The recommenders are not calibrated for ${metric}. Run: whichfit corpus evidence`);
  return stored;
}
