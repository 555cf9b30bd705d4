'use client';

import { SlidersHorizontal } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { DeletedDataset } from '@/components/home/deleted-dataset';
import { ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { PageHeader } from '@/components/ui/page-header';
import { Tabs } from '@/components/ui/tabs';
import type { Candidate } from '@/lib/analysis/report';
import type { DatasetReport } from '@/lib/server/views';
import { describedOf, finishedOf, keyOf } from './candidates';
import { DataTab } from './data/data-tab';
import { DatasetFacts } from './dataset-facts';
import { DetailTab } from './detail/detail-tab';
import { ExportTab } from './export-tab';
import { PredictTab } from './predict-tab';
import { NotDescribed } from './results/not-described';
import { ResultsTab } from './results/results-tab';
import { RunsTab } from './runs-tab';
import type { Spreads } from './spreads';
import { useLiveReport } from './use-live-report';

interface DatasetViewProps {
  initial: DatasetReport;
  spreads: Spreads;
  /** The algorithms that have a grid, and those that have a Python script. */
  tunable: string[];
  scripted: string[];
}

function remember(view: Record<string, string>) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(view)) query.set(name, value);
  if (`?${query}` !== location.search) history.pushState(null, '', `?${query}`);
}

export function DatasetView({ initial, spreads, tunable, scripted }: DatasetViewProps) {
  const { report: live, lost, deleted, follow } = useLiveReport(initial);
  const query = useSearchParams();
  if (deleted) return <DeletedDataset name={live.name} />;
  const report = describedOf(live);
  const setupHref = `/datasets/${live.id}/setup?analysis=${live.analysisId}`;

  function open(tab: string, candidate: Candidate) {
    remember({ tab, algorithm: keyOf(candidate) });
    scrollTo({ top: 0 });
  }

  const finished = report ? finishedOf(report) : [];
  const named = (key: string | null | undefined) => finished.find((done) => keyOf(done) === key);
  const result = named(query.get('algorithm')) ?? named(report?.verdict && keyOf(report.verdict.best));
  const chosen = report && result && { report, result, open };

  const tabs = [
    {
      id: 'results',
      label: 'Results',
      content: report ? (
        <ResultsTab report={report} tunable={tunable} follow={follow} open={open} />
      ) : (
        <NotDescribed report={live} setupHref={setupHref} follow={follow} />
      ),
    },
    chosen && { id: 'detail', label: 'In detail', content: <DetailTab {...chosen} /> },
    report && { id: 'data', label: 'Data', content: <DataTab report={report} spreads={spreads} /> },
    chosen && { id: 'predict', label: 'Predict', content: <PredictTab {...chosen} /> },
    chosen && {
      id: 'export',
      label: 'Export',
      content: <ExportTab report={chosen.report} scripted={scripted} />,
    },
    live.runs.length > 1 && {
      id: 'runs',
      label: `Runs (${live.runs.length})`,
      content: <RunsTab report={live} />,
    },
  ].flatMap((tab) => tab || []);

  return (
    <>
      <PageHeader
        title={live.name}
        back={{ href: '/', label: 'Datasets' }}
        actions={
          <ButtonLink href={setupHref}>
            <SlidersHorizontal />
            Change and run again
          </ButtonLink>
        }
      >
        {report ? <DatasetFacts report={report} /> : '\u00a0'}
      </PageHeader>
      {lost && (
        <Callout tone="warn" className="mb-4">
          The connection to the server is lost. The run carries on whenever the server is up, and this page
          will follow.
        </Callout>
      )}
      {live.runs.length > 1 && live.runs[0].id !== live.analysisId && (
        <Callout
          className="mb-4"
          action={
            <ButtonLink size="small" href={`/datasets/${live.id}?analysis=${live.runs[0].id}`}>
              Open the latest
            </ButtonLink>
          }
        >
          This is an earlier run.
        </Callout>
      )}
      <Tabs
        label="Parts of the analysis"
        tabs={tabs}
        value={tabs.find(({ id }) => id === query.get('tab'))?.id ?? 'results'}
        onChange={(tab) => remember({ tab })}
      />
    </>
  );
}
