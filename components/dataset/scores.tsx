import type { ReactNode } from 'react';
import { Stat } from '@/components/ui/stat';
import type { DoneResult, Report } from '@/lib/analysis/report';
import type { Metric, Scores } from '@/lib/evaluation/types';
import { formatRange, formatScore } from './candidates';

export type ScoreId = keyof Scores | 'averagePrecision';

export const SCORE_NAMES: Record<ScoreId, string> = {
  accuracy: 'Accuracy',
  balancedAccuracy: 'Balanced accuracy',
  macroF1: 'Macro F1',
  auc: 'AUC',
  averagePrecision: 'Average precision',
  logLoss: 'Log loss',
};
export const SCORE_IDS = Object.keys(SCORE_NAMES) as ScoreId[];

const writtenAs = (id: ScoreId): Metric =>
  id === 'auc' || id === 'averagePrecision' || id === 'logLoss' ? 'auc' : 'accuracy';

export function formatFigure(id: ScoreId, scores?: Partial<Record<ScoreId, number | null>>): string {
  return formatScore(writtenAs(id), scores?.[id]);
}

interface ScoreStatsProps {
  report: Report;
  result: DoneResult;
  /** More figures. */
  children?: ReactNode;
}

/** Every score that a result has, with its 95% interval. */
export function ScoreStats({ report, result, children }: ScoreStatsProps) {
  const noteOn = (id: ScoreId) => {
    if (id === 'averagePrecision') return `for “${report.dataset.positiveClass}”`;
    const range = formatRange(writtenAs(id), result.intervals[id]);
    return id === 'logLoss' ? (
      <>
        {range}
        <span className="block">lower is better</span>
      </>
    ) : (
      range
    );
  };
  return (
    <dl className="grid grid-cols-2 gap-4 wrap-anywhere sm:grid-cols-[repeat(auto-fit,minmax(7.25rem,1fr))]">
      {SCORE_IDS.filter((id) => id in result).map((id) => (
        <Stat key={id} label={SCORE_NAMES[id]} note={noteOn(id)}>
          {formatFigure(id, result)}
        </Stat>
      ))}
      {children}
    </dl>
  );
}
