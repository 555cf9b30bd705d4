import { SCORE_OF } from '@/lib/evaluation/types';
import { BYTE_ORDER_MARK, toCsv } from '@/lib/table/write-csv';
import { isSameCandidate } from './candidates';
import type { Report, Result } from './report';

const HEADER = [
  ...[
    'dataset',
    'target',
    'metric',
    'algorithm',
    'tuned',
    'status',
    'predictedRank',
    'measuredRank',
    'tiedWithBest',
  ],
  ...['score', 'scoreLow', 'scoreHigh', 'accuracy', 'balancedAccuracy', 'macroF1', 'auc', 'baseline'],
  ...['seconds', 'testRows', 'sampledTrainingRows', 'settings', 'notes', 'seed', 'engineVersion'],
  ...['logLoss', 'averagePrecision', 'recommended'],
];

function cellsOf(report: Report, result: Result): Record<string, unknown> {
  const { dataset, evaluation, recommendation, verdict, engineVersion } = report;
  const key = SCORE_OF[evaluation.metric];
  const predicted =
    recommendation?.ranking.findIndex(({ algorithm }) => algorithm === result.algorithm) ?? -1;
  const standing = verdict?.standings.find((each) => isSameCandidate(each, result));
  const common = {
    ...evaluation,
    ...result,
    dataset: dataset.name,
    target: dataset.target,
    predictedRank: predicted < 0 || result.tuned ? null : predicted + 1,
    measuredRank: standing?.rank,
    tiedWithBest: standing?.tiedWithBest,
    recommended: verdict ? isSameCandidate(result, verdict.best) : null,
    baseline: evaluation.baseline[key],
    engineVersion,
  };
  if (result.status !== 'done') return { ...common, notes: result.error };
  return {
    ...common,
    scoreLow: result.intervals[key]?.[0],
    scoreHigh: result.intervals[key]?.[1],
    sampledTrainingRows: result.sample?.trainingRows,
    settings: JSON.stringify(result.members ?? result.settings),
    notes: result.warnings.join(' '),
  };
}

/** The leaderboard as a file for a spreadsheet, a row for each result. */
export function reportCsv(report: Report): string {
  const rows = report.results.map((result) => cellsOf(report, result));
  return BYTE_ORDER_MARK + toCsv([HEADER, ...rows.map((cells) => HEADER.map((name) => cells[name] ?? ''))]);
}
