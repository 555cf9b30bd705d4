import { mean } from '@/lib/core/statistics';

/** A signed logarithm is that of 1 + |value|, with the value's sign. */
export type Transform = 'none' | 'log' | 'signed-log';

const SKEWED_FROM = 2;

export function transformed(value: number, transform: Transform): number {
  if (transform === 'none') return value;
  return transform === 'log' ? Math.log10(value) : Math.sign(value) * Math.log10(1 + Math.abs(value));
}

/** The logarithm that suits values with a long tail. It follows from the predictor alone, so no outcome can sway it. */
export function transformFor(values: readonly number[]): Transform {
  const centre = mean(values);
  const moment = (power: number) => mean(values.map((value) => (value - centre) ** power));
  const skewness = moment(3) / moment(2) ** 1.5;
  if (values.every((value) => value > 0)) return skewness > SKEWED_FROM ? 'log' : 'none';
  return Math.abs(skewness) > SKEWED_FROM ? 'signed-log' : 'none';
}
