'use client';

import { useState } from 'react';
import { Figure } from '@/components/charts/figure';
import { IntervalChart } from '@/components/charts/interval-chart';
import { GUIDE, MUTED } from '@/components/charts/theme';
import { Card } from '@/components/ui/card';
import { AlgorithmName, useCatalog } from '@/components/ui/catalog';
import { capitalise, formatPercent, formatSeconds } from '@/components/ui/format';
import { Segmented } from '@/components/ui/segmented';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import { METRIC_NAMES, SCORE_OF } from '@/lib/evaluation/types';
import { CORPUS_METRICS, type CorpusMetric, type ImportedScores } from '@/lib/recommend/types';

export interface CorpusResult extends ImportedScores {
  algorithm: string;
  tuned: boolean;
}

interface DatasetResultsProps {
  id: string;
  results: CorpusResult[];
  /** What always naming the commonest class scores. */
  baselines: Record<CorpusMetric, number>;
}

const SCORE_HEADERS = { accuracy: 'Accuracy', balancedAccuracy: 'Balanced', macroF1: 'Macro F1', auc: 'AUC' };

export function DatasetResults({ id, results, baselines }: DatasetResultsProps) {
  const catalog = useCatalog();
  const [metric, setMetric] = useState<CorpusMetric>('accuracy');
  const metricName = capitalise(METRIC_NAMES[metric]);
  const nameOf = ({ algorithm, tuned }: CorpusResult) =>
    `${catalog.algorithm(algorithm).name}${tuned ? ', tuned' : ''}`;
  const anyTuned = results.some(({ tuned }) => tuned);
  const scores = Object.keys(SCORE_HEADERS) as (keyof typeof SCORE_HEADERS)[];
  const rows = results
    .flatMap((result) => {
      const score = result[SCORE_OF[metric] as keyof ImportedScores];
      if (score == null) return [];
      const { color, shape } = catalog.algorithm(result.algorithm);
      const tooltip = [
        [metricName, formatPercent(score)],
        ['Time', formatSeconds(result.seconds)],
      ] as const;
      return { label: nameOf(result), value: 100 * score, color, shape, hollow: result.tuned, tooltip };
    })
    .sort((a, b) => b.value - a.value);
  const columns: TableColumn<CorpusResult>[] = [
    {
      id: 'algorithm',
      header: 'Algorithm',
      className: 'max-sm:pl-0 max-sm:text-xs',
      sortBy: nameOf,
      cell: ({ algorithm, tuned }) => <AlgorithmName id={algorithm} tuned={tuned} />,
    },
    ...scores.map((score) => ({
      id: score,
      header: SCORE_HEADERS[score],
      numeric: true,
      sortBy: (result: CorpusResult) => result[score],
      cell: (result: CorpusResult) => formatPercent(result[score]),
    })),
    {
      id: 'seconds',
      header: 'Time',
      numeric: true,
      ascendingFirst: true,
      sortBy: ({ seconds }) => seconds,
      cell: ({ seconds }) => formatSeconds(seconds),
    },
  ];
  return (
    <Card id="results">
      <div className="space-y-4">
        <Figure
          bare
          as="h2"
          title="Results"
          caption={`By 5-fold cross-validation, on the same folds for each of our algorithms.${anyTuned ? ' Tuning is for accuracy.' : ''}`}
          controls={
            <Segmented
              label="Metric"
              hideLabel
              value={metric}
              onChange={setMetric}
              options={CORPUS_METRICS.map((value) => ({ value, label: capitalise(METRIC_NAMES[value]) }))}
            />
          }
          legend={[
            { label: 'Always the commonest class', color: GUIDE.stroke, dash: GUIDE.strokeDasharray },
            ...(anyTuned ? [{ label: 'Tuned', color: MUTED, hollow: true }] : []),
          ]}
          numbers={{
            columns: ['Algorithm', ...Object.values(SCORE_HEADERS), 'Seconds'],
            rows: results.map((result) => [
              nameOf(result),
              ...scores.map((score) => result[score]),
              result.seconds,
            ]),
          }}
          tabled
          download={`whichfit-${id}`}
          view={{ metric }}
        >
          <IntervalChart
            title={`${metricName} of each algorithm`}
            rows={rows}
            axisLabel={`${metricName} (%)`}
            reference={100 * baselines[metric]}
            rowHeight={22}
          />
        </Figure>
        <SortableTable
          caption="Results"
          columns={columns}
          rows={results}
          rowKey={nameOf}
          initialSort={{ id: 'accuracy', descending: true }}
        />
      </div>
    </Card>
  );
}
