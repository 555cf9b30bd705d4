// Reports as tables for people.
import { candidateName, isSameCandidate } from '@/lib/analysis/candidates';
import { sampleText } from '@/lib/analysis/race-words';
import type { DoneResult, Overview, Report, Result } from '@/lib/analysis/report';
import { describeFolds } from '@/lib/analysis/scope';
import { countOf, formatCount, formatDecimal, formatPercent, listAll } from '@/lib/core/wording';
import { intervalText, scoreText } from '@/lib/evaluation/score-text';
import { METRIC_NAMES, SCORE_OF, type Interval, type Metric } from '@/lib/evaluation/types';
import { learnerById } from '@/lib/learners/registry';
import { MEASURES } from '@/lib/measures/registry';
import type { Recommendation } from '@/lib/recommend/types';
import { formatNotices } from './remarks';
import { formatTable, printable } from './text-table';

export type PartialReport = Overview & Partial<Report>;

const MOST_COLUMNS_SHOWN = 60;
const MOST_CLASSES_SHOWN = 10;

const between = (metric: Metric, ends?: Interval | null) => (ends ? intervalText(metric, ends) : '');

function heading({ dataset }: Overview): string {
  const predictors = dataset.columns.filter((column) => column.role === 'predictor').length;
  const classes = dataset.classes
    .slice(0, MOST_CLASSES_SHOWN)
    .map(({ label, rows }) => `${label} ${formatCount(rows)}`);
  if (dataset.classes.length > classes.length)
    classes.push(`and ${dataset.classes.length - classes.length} more`);
  return printable(
    `${dataset.name}: ${countOf(dataset.rows, 'row')}, ${countOf(predictors, 'predictor')}, target ${dataset.target} (${classes.join(', ')})`,
  );
}

function description({ dataset: { columns }, metaFeatures, metaFeatureNotes }: PartialReport): string[] {
  const shown = columns
    .slice(0, MOST_COLUMNS_SHOWN)
    .map((column) => [column.name, column.type, column.role, formatCount(column.missing)]);
  if (columns.length > shown.length)
    shown.push([`and ${formatCount(columns.length - shown.length)} more`, '', '', '']);
  const measures = MEASURES.map(({ id }) => {
    const value = metaFeatures?.[id];
    return [id, value == null ? 'undefined' : formatDecimal(value, 4), metaFeatureNotes?.[id] ?? ''];
  });
  return [
    formatTable(['Column', 'Type', 'Role', 'Missing'], 'lllr', shown),
    formatTable(['Meta-feature', 'Value', 'Note'], 'lrl', measures),
  ];
}

function recommendation({
  ranking,
  shortlist,
  metric,
  trials,
  neighbours,
  unfamiliar,
  corpusMatch,
}: Recommendation): string[] {
  const head = [
    'Rank',
    'Algorithm',
    'Time',
    ...(trials ? [`Expected ${METRIC_NAMES[metric]}`, '80% range', 'Within a point of best'] : []),
  ];
  const rows = ranking.map(({ algorithm, expectedSeconds, expected, range, chance }, index) =>
    [
      String(index + 1),
      algorithm,
      `${expectedSeconds.toPrecision(1)} s`,
      expected === undefined ? '' : scoreText(metric, expected),
      between(metric, range),
      formatPercent(chance),
    ].slice(0, head.length),
  );
  const names = listAll(shortlist.map((id) => learnerById(id).name));
  const notes = [
    `Shortlist: ${names}.`,
    neighbours.length > 0 &&
      `Most like: ${neighbours
        .slice(0, 3)
        .map(({ title }) => title)
        .join('; ')}.`,
    corpusMatch && `This table is "${corpusMatch.title}" of the corpus, so its family was left out.`,
    unfamiliar,
  ];
  return [formatTable(head, 'rlrrrr', rows), notes.filter(Boolean).join('\n')];
}

function remarks(result: Result, tied: boolean): string {
  if (result.status === 'timed-out') return `${result.error} (--time-limit)`;
  if (result.status !== 'done') return result.error ?? result.status;
  const { sample, warnings, tuned, settings } = result;
  const chosen = Object.entries(settings).map(([name, value]) => `${name}=${value ?? 'none'}`);
  const sampled = sample && sampleText(sample);
  const members = result.members?.map(({ algorithm, weight }) => `${algorithm} ${formatPercent(weight, 0)}`);
  return [tied && 'tied with the best', members?.join(', '), tuned && chosen.join(' '), sampled, ...warnings]
    .filter(Boolean)
    .join('; ');
}

function learningCurves({ evaluation: { course, metric } }: PartialReport, done: DoneResult[]): string[] {
  if (!course) return [];
  const { sizes } = course;
  const rows = done.flatMap(({ learningCurve, ...result }) =>
    learningCurve
      ? [
          [
            candidateName(result),
            ...sizes.map((_, round) =>
              learningCurve[round] ? scoreText(metric, learningCurve[round].score) : '',
            ),
          ],
        ]
      : [],
  );
  const table = formatTable(
    ['Training rows', ...sizes.map(formatCount)],
    'l'.padEnd(1 + sizes.length, 'r'),
    rows,
  );
  return [
    `The algorithms raced on equal, growing samples. With --all-rows, all of them train on every row.\n${table}`,
  ];
}

function leaderboard(report: PartialReport, results: Result[]): string[] {
  const { evaluation, verdict } = report;
  const standings = verdict?.standings ?? [];
  const placeOf = (result: Result) => standings.findIndex((standing) => isSameCandidate(standing, result));
  const scores = (of: Overview['evaluation']['baseline']) => [
    ...[of.accuracy, of.balancedAccuracy, of.macroF1].map((share) => formatPercent(share)),
    ...[of.auc, of.logLoss].map((score) => score?.toFixed(3) ?? ''),
    between(evaluation.metric, of.intervals[SCORE_OF[evaluation.metric]]),
  ];
  const done = results.filter((result) => result.status === 'done').sort((a, b) => placeOf(a) - placeOf(b));
  const rows = [
    ...done.map((result) => {
      const { rank, tiedWithBest } = standings[placeOf(result)];
      return [
        String(rank),
        candidateName(result),
        ...scores(result),
        result.seconds.toFixed(2),
        remarks(result, tiedWithBest && rank > 1),
      ];
    }),
    ...results
      .filter(({ status }) => status !== 'done')
      .map((result) => ['', candidateName(result), '', '', '', '', '', '', '', remarks(result, false)]),
    ['', 'Always the largest class', ...scores(evaluation.baseline), '', ''],
  ];
  const head = [
    'Rank',
    'Algorithm',
    'Accuracy',
    'Balanced',
    'Macro F1',
    'AUC',
    'Log loss',
    '95% interval',
    'Seconds',
    '',
  ];
  const method = `Ranked by ${METRIC_NAMES[evaluation.metric]} ${describeFolds(report)}.`;
  return [
    `${method}\n${formatTable(head, 'rlrrrrrrrl', rows)}`,
    ...learningCurves(report, done),
    printable(verdict?.sentence ?? ''),
  ];
}

export function formatReport(report: PartialReport): string {
  const body = report.results
    ? leaderboard(report, report.results)
    : report.recommendation
      ? recommendation(report.recommendation)
      : description(report);
  return `${[[heading(report), ...formatNotices(report.notices)].join('\n'), ...body].join('\n\n')}\n`;
}
