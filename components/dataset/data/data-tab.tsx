'use client';

import clsx from 'clsx';
import { Card } from '@/components/ui/card';
import { countOf, formatCount, formatPercent } from '@/components/ui/format';
import { Resource } from '@/components/ui/resource';
import { Stat } from '@/components/ui/stat';
import { sum } from '@/lib/core/statistics';
import type { ColumnProfile } from '@/lib/roles/types';
import type { DescribedReport } from '../candidates';
import { classesInOrder } from '../classes';
import { MetaFeaturesCard } from '../meta-features';
import type { Spreads } from '../spreads';
import { Distributions } from './distributions';
import { ShareList } from './share-list';

export function DataTab({ report, spreads }: { report: DescribedReport; spreads: Spreads }) {
  return (
    <div className="space-y-6">
      <DataSummary report={report} />
      <Resource<{ profiles: ColumnProfile[] }>
        url={`/api/analyses/${report.analysisId}/profiles`}
        loading="Counting each column by class…"
      >
        {({ profiles }) => <Distributions profiles={profiles} report={report} />}
      </Resource>
      <MetaFeaturesCard of={report} spreads={spreads} />
    </div>
  );
}

export function DataSummary({ report, complete }: { report: DescribedReport; complete?: boolean }) {
  const { dataset } = report;
  const { rows, classes, columns } = dataset;
  const predictors = columns.filter(({ role }) => role === 'predictor');
  const leftOut = columns.filter(({ role }) => role === 'ignored');
  const gaps = predictors
    .filter(({ missing }) => missing > 0)
    .map(({ name, missing }) => ({ label: name, rows: missing }))
    .sort((a, b) => b.rows - a.rows);
  const missing = sum(gaps.map((gap) => gap.rows));
  return (
    <Card title="At a glance">
      <dl className="grid grid-cols-2 gap-4 sm:grid-cols-4">
        <Stat label="Labelled rows">{formatCount(rows)}</Stat>
        <Stat label="Predictors" note={leftOut.length > 0 && `${countOf(leftOut.length, 'column')} left out`}>
          {formatCount(predictors.length)}
        </Stat>
        <Stat label="Classes">{formatCount(classes.length)}</Stat>
        <Stat
          label="Missing cells"
          note={
            missing > 0 && `${formatPercent(missing / (rows * predictors.length))} of the predictors’ cells`
          }
        >
          {formatCount(missing)}
        </Stat>
      </dl>
      <div className={clsx('mt-5 grid gap-x-10 gap-y-5 border-t pt-5', !complete && 'md:grid-cols-2')}>
        <ShareList
          title={`Rows in each class of “${dataset.target}”`}
          items={classesInOrder(report, classes)}
          total={rows}
          complete={complete}
        />
        <ShareList
          title="Missing cells in each column"
          items={gaps}
          total={rows}
          empty="No predictor has a missing cell."
        />
      </div>
    </Card>
  );
}
