import { capitalise, formatPercent, NO_VALUE } from '@/components/ui/format';
import { sampleText } from '@/lib/analysis/race-words';
import { leftEarly, type Candidate, type DoneResult, type Report, type Result } from '@/lib/analysis/report';
import { intervalText, isPercentage, scoreText } from '@/lib/evaluation/score-text';
import type { Interval, Metric } from '@/lib/evaluation/types';
import type { DatasetReport } from '@/lib/server/views';

/** A report whose file has been read and described. */
export type DescribedReport = DatasetReport & Report & { analysisId: string };

export function describedOf(report: DatasetReport): DescribedReport | null {
  if (!report.dataset || !report.analysisId) return null;
  return { recommendation: null, results: [], verdict: null, ...report } as DescribedReport;
}

export function isActive(status: string): boolean {
  return status === 'queued' || status === 'running';
}

export function keyOf({ algorithm, tuned }: Candidate): string {
  return tuned ? `${algorithm}.tuned` : algorithm;
}

/** The results that have a score, best first. While one races, that is of its latest round. */
export function rankedOf({ results, verdict }: Report): Result[] {
  return (verdict?.standings ?? []).flatMap((standing) =>
    results.filter((result) => keyOf(result) === keyOf(standing)),
  );
}

/** The finished results, best first. */
export function finishedOf(report: Report): DoneResult[] {
  return rankedOf(report).filter((result) => result.status === 'done');
}

/** The finished result of a candidate, such as the verdict's. */
export function resultOf(report: Report, candidate: Candidate): DoneResult | undefined {
  return finishedOf(report).find((result) => keyOf(result) === keyOf(candidate));
}

export function standingOf({ verdict }: Report, candidate: Candidate) {
  return verdict?.standings.find((standing) => keyOf(standing) === keyOf(candidate));
}

/** The address of one result in the API, or of a part of it. */
export function resultUrl(
  analysisId: string,
  { algorithm, tuned }: Candidate,
  part = '',
  query: Record<string, string> = {},
): string {
  return `/api/analyses/${analysisId}/results/${algorithm}${part}?${new URLSearchParams({ tuned: String(tuned), ...query })}`;
}

export function formatScore(metric: Metric, score: number | null | undefined): string {
  return score == null ? NO_VALUE : scoreText(metric, score);
}

export function formatRange(metric: Metric, range: Interval | null | undefined): string {
  return range ? intervalText(metric, range) : NO_VALUE;
}

/** "+1.2 points", or "−0.012" for an AUC or a log loss. What rounds to nothing has no sign. */
export function formatDifference(metric: Metric, difference: number): string {
  const size = Math.abs(difference);
  const text = isPercentage(metric) ? `${(100 * size).toFixed(1)} points` : size.toFixed(3);
  return parseFloat(text) === 0 ? text : `${difference > 0 ? '+' : '−'}${text}`;
}

/** A calibrated chance is never quite 0 or 1, and should not be rounded to look so. */
export function formatChance(chance: number | undefined): string {
  if (chance !== undefined && chance < 0.01) return '<1%';
  return chance !== undefined && chance > 0.99 ? '>99%' : formatPercent(chance, 0);
}

/** What a reader should know about one result. Leaving a race is no cause for concern. */
export function remarksOn(result: Result): string[] {
  if (result.status !== 'done') return result.error ? [result.error] : [];
  const { sample, warnings } = result;
  return !sample || leftEarly(result) ? warnings : [`${capitalise(sampleText(sample))}.`, ...warnings];
}
