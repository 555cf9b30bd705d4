import { isText, lengthsOf } from '@/lib/features/text/size';
import type { Problem } from '@/lib/table/types';
import { ENCODED_MEASURES } from './encoded';
import { INFORMATION_MEASURES } from './information';
import { inSafeUnit } from './magnitudes';
import type { MeasureOptions } from './measure';
import { SIZE_MEASURES } from './size';
import { STATISTICAL_MEASURES } from './statistical';
import type { MeasureInfo, Measurement } from './types';

const REGISTRY = [...SIZE_MEASURES, ...STATISTICAL_MEASURES, ...INFORMATION_MEASURES, ...ENCODED_MEASURES];

/** Plain data, so it can be passed to client components. */
export const MEASURES: MeasureInfo[] = REGISTRY.map(({ id, name, explanation, source, paper, kind }) => ({
  id,
  name,
  explanation,
  source,
  paper,
  kind,
}));

/** Every meta-feature of a problem. A very large one is sampled by its size alone, and the notes say so. */
export function measure(problem: Problem, options: MeasureOptions): Measurement {
  // As labels, texts that never repeat would seem to settle the class.
  const predictors = problem.predictors.map((column) =>
    isText(column) ? lengthsOf(column) : inSafeUnit(column),
  );
  const subject = { seed: options.seed, allRows: options.allRows, problem: { ...problem, predictors } };
  const measurement: Measurement = { metaFeatures: {}, metaFeatureNotes: {} };
  for (const { id, compute } of REGISTRY) {
    const { value, note } = compute(subject);
    const overflowed = value !== null && !Number.isFinite(value);
    const reason = overflowed ? 'The table’s numbers are too large or too small to compute it.' : note;
    measurement.metaFeatures[id] = overflowed ? null : value;
    if (reason) measurement.metaFeatureNotes[id] = reason;
  }
  return measurement;
}
