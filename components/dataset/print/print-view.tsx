'use client';

import clsx from 'clsx';
import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { AlgorithmName, BLEND_LOOK, useCatalog } from '@/components/ui/catalog';
import { LocalTime } from '@/components/ui/local-time';
import { PageHeader } from '@/components/ui/page-header';
import { useResource } from '@/components/ui/requests';
import { Resource } from '@/components/ui/resource';
import type { DoneResult, Explanation, Verdict } from '@/lib/analysis/report';
import type { Diagnostics } from '@/lib/evaluation/types';
import { isActive, resultOf, resultUrl, type DescribedReport } from '../candidates';
import { DataSummary } from '../data/data-tab';
import { DatasetFacts } from '../dataset-facts';
import { ClassErrors } from '../detail/class-errors';
import { ImportantColumns } from '../detail/important-columns';
import { ModelSettings } from '../detail/model-settings';
import { MetaFeaturesCard } from '../meta-features';
import { Notices } from '../notices';
import { BlendCard } from '../results/blend-card';
import { LeaderboardChart } from '../results/leaderboard-chart';
import { LeaderboardTable } from '../results/leaderboard-table';
import { LearningCurves } from '../results/learning-curves';
import { RecommendationCard } from '../results/recommendation-card';
import { VerdictText } from '../results/verdict-panel';
import { ScoreStats } from '../scores';
import type { Spreads } from '../spreads';
import { PageMargins } from './page-margins';
import { RunFacts } from './run-facts';

interface PrintViewProps {
  report: DescribedReport;
  verdict: Verdict;
  best: DoneResult;
  spreads: Spreads;
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="space-y-4 pt-3">
      <h2 className="break-after-avoid text-xl font-semibold tracking-tight">{title}</h2>
      {children}
    </div>
  );
}

/** The report to hand over, with what a decision needs first. It is as wide as a sheet, so its charts fit on one. */
export function PrintView({ report, verdict, best, spreads }: PrintViewProps) {
  const { explanation } = useCatalog().algorithm(best.algorithm);
  const [errorsUrl, columnsUrl] = ['', '/explanation'].map((part) =>
    resultUrl(report.analysisId, best, part),
  );
  // A part that failed has ended too: the report then says so in its place.
  const loading = [useResource(errorsUrl), useResource(columnsUrl)].some(
    ({ data, error, isValidating }) => !data && (!error || isValidating),
  );
  const run = report.runs.find(({ id }) => id === report.analysisId);
  const blend = resultOf(report, { algorithm: BLEND_LOOK.id, tuned: false });
  const noticesOf = (wanted: string) => report.notices.filter(({ level }) => level === wanted);
  return (
    <div className="mx-auto max-w-[720px]">
      <PageMargins title={`${report.name} · WhichFit`} />
      <PageHeader
        title={report.name}
        back={{ href: `/datasets/${report.id}?analysis=${report.analysisId}`, label: 'Results' }}
        actions={
          <Button variant="primary" busy={loading} onClick={() => print()}>
            {!loading && <Printer />}
            {loading ? 'Preparing the report…' : 'Print, or save as PDF'}
          </Button>
        }
      >
        <DatasetFacts report={report} />
        {run && (
          <p className="text-sm">
            Analysed on <LocalTime iso={run.createdAt} />
          </p>
        )}
      </PageHeader>
      {loading && (
        <p className="hidden print:block">The report is still being prepared. Print it again in a moment.</p>
      )}
      <div className={clsx('space-y-4', loading && 'print:hidden')}>
        <VerdictText report={report} verdict={verdict} />
        {isActive(report.status) && (
          <Callout tone="warn">The run had not finished, so a better model may yet be found.</Callout>
        )}
        <Notices notices={noticesOf('warning')} />
        <Card
          title={<AlgorithmName id={best.algorithm} tuned={best.tuned} />}
          description={explanation}
          className="break-inside-avoid"
        >
          <ScoreStats report={report} result={best} />
        </Card>
        <Part title="What it goes by">
          <Resource<Explanation> url={columnsUrl} loading="Shuffling each column, to see which ones matter…">
            {(found) => <ImportantColumns report={report} explanation={found} complete />}
          </Resource>
        </Part>
        <Part title="Where it goes wrong">
          <Resource<Diagnostics> url={errorsUrl} loading="Fetching its predictions…">
            {(diagnostics) => <ClassErrors report={report} diagnostics={diagnostics} complete />}
          </Resource>
        </Part>
        <Part title="Settings">
          <Card className="break-inside-avoid">
            <ModelSettings report={report} result={best} />
            <div className="mt-4 border-t pt-4">
              <RunFacts report={report} />
            </div>
          </Card>
        </Part>
        <Part title="Everything that was tried">
          <Card>
            <div className="space-y-5">
              <div className="break-inside-avoid">
                <LeaderboardChart report={report} />
              </div>
              <LeaderboardTable report={report} />
            </div>
          </Card>
          <LearningCurves report={report} />
          {blend && <BlendCard report={report} blend={blend} />}
          {report.recommendation && (
            <RecommendationCard report={report} recommendation={report.recommendation} />
          )}
        </Part>
        <Part title="The table">
          <DataSummary report={report} complete />
          <Notices notices={noticesOf('info')} unfolded />
          <MetaFeaturesCard of={report} spreads={spreads} />
        </Part>
      </div>
    </div>
  );
}
