import { countOf, NO_VALUE } from '@/lib/core/wording';

export { countOf, formatCount, formatPercent, NO_VALUE } from '@/lib/core/wording';

/** One locale throughout, so that the server and the browser write the same text. */
const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const significant = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const list = new Intl.ListFormat('en-GB');

type Value = number | null | undefined;

/** Three significant digits, for values of any size. */
export function formatNumber(value: Value): string {
  if (value == null) return NO_VALUE;
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e12)) return value.toExponential(2);
  return (size >= 1000 ? whole : significant).format(value || 0);
}

export function formatSeconds(seconds: Value): string {
  if (seconds == null) return NO_VALUE;
  if (seconds < 0.001) return '<1 ms';
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 90) return `${seconds.toFixed(seconds < 9.95 ? 1 : 0)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return countOf(bytes, 'byte');
  const kilobytes = bytes / 1024;
  return kilobytes < 1000
    ? `${significant.format(kilobytes)} KB`
    : `${significant.format(kilobytes / 1024)} MB`;
}

/** "a, b and c". */
export function formatList(items: readonly string[]): string {
  return list.format(items);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
