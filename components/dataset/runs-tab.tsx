'use client';

import Link from 'next/link';
import { useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { LocalTime } from '@/components/ui/local-time';
import { Resource } from '@/components/ui/resource';
import { Select } from '@/components/ui/select';
import type { DatasetReport, RunSummary } from '@/lib/server/views';
import { describedOf, isActive } from './candidates';
import { describeOptions } from './describe-options';
import { RunComparison } from './run-comparison';
import { RunOutcome } from './run-outcome';

export function RunsTab({ report }: { report: DatasetReport }) {
  const { runs } = report;
  const nameOf = (run?: RunSummary) => `Run ${runs.length - runs.findIndex(({ id }) => id === run?.id)}`;
  const others = runs.filter((run) => run.id !== report.analysisId && run.best && !isActive(run.status));
  const [otherId, setOtherId] = useState<string>();
  const other = others.find(({ id }) => id === otherId) ?? others.at(0);
  const current = describedOf(report);
  return (
    <div className="space-y-6">
      <Card title="Runs on this file">
        <ul>
          {runs.map((run) => (
            <li
              key={run.id}
              className="flex flex-wrap items-center justify-between gap-x-6 gap-y-1 border-t py-3"
            >
              <div className="min-w-0 flex-1 basis-64">
                <p className="flex items-center gap-2 text-sm font-medium">
                  <Link href={`/datasets/${report.id}?analysis=${run.id}`} className="link">
                    {nameOf(run)}
                  </Link>
                  {run.id === report.analysisId && <Badge tone="accent">Shown here</Badge>}
                </p>
                <p className="text-muted text-xs wrap-anywhere">
                  {run.target && `Predicting ${run.target} · `}
                  {describeOptions(run.options)} · <LocalTime iso={run.createdAt} />
                </p>
              </div>
              <RunOutcome run={run} />
            </li>
          ))}
        </ul>
      </Card>
      {current && other && (
        <Card
          title="Side by side"
          actions={
            <Select
              label="Compare with"
              className="w-64"
              value={other.id}
              onChange={setOtherId}
              options={others.map((run) => ({
                value: run.id,
                label: `${nameOf(run)}: ${describeOptions(run.options)}`,
              }))}
            />
          }
        >
          <Resource<DatasetReport>
            url={`/api/datasets/${report.id}?analysis=${other.id}`}
            loading="Fetching that run…"
            fresh
          >
            {(fetched) => {
              const described = describedOf(fetched);
              return (
                described && <RunComparison current={current} other={described} otherName={nameOf(other)} />
              );
            }}
          </Resource>
        </Card>
      )}
    </div>
  );
}
