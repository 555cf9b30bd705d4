'use client';

import { Printer } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { PageHeader } from '@/components/ui/page-header';
import { Resource } from '@/components/ui/resource';
import type { Diagnostics } from '@/lib/evaluation/types';
import { resultUrl, type DescribedReport } from './candidates';
import { useCandidateName } from './chosen-result';
import { DataSummary } from './data/data-tab';
import { DatasetFacts } from './dataset-facts';
import { describeOptions } from './describe-options';
import { ClassErrors } from './detail/class-errors';
import { MetaFeaturesCard } from './meta-features';
import { Notices } from './notices';
import { describeEvaluation } from './results/describe-evaluation';
import { LeaderboardChart } from './results/leaderboard-chart';
import { LeaderboardTable } from './results/leaderboard-table';
import { RecommendationCard } from './results/recommendation-card';
import { VerdictSentence } from './results/verdict-panel';
import type { Spreads } from './spreads';

/** The whole report with nothing folded away, about as wide as a sheet of paper. */
export function PrintView({ report, spreads }: { report: DescribedReport; spreads: Spreads }) {
  const nameOf = useCandidateName();
  const { verdict, recommendation } = report;
  return (
    <div className="mx-auto max-w-4xl">
      <PageHeader
        title={report.name}
        back={{ href: `/datasets/${report.id}?analysis=${report.analysisId}`, label: 'Results' }}
        actions={
          <Button variant="primary" onClick={() => print()}>
            <Printer />
            Print, or save as PDF
          </Button>
        }
      >
        <DatasetFacts report={report} />
      </PageHeader>
      <div className="space-y-6">
        <Card title="Measured results" description={describeEvaluation(report)}>
          <div className="space-y-5">
            {verdict && (
              <VerdictSentence
                verdict={verdict}
                label={report.status === 'done' ? 'Verdict' : 'Verdict so far'}
              />
            )}
            {verdict && (
              // A chart is not drawn again for paper, so it has a width that fits there.
              <div className="max-w-[640px]">
                <LeaderboardChart report={report} />
              </div>
            )}
            <LeaderboardTable report={report} />
          </div>
        </Card>
        <Notices notices={report.notices} unfolded />
        {verdict && (
          <div className="break-inside-avoid">
            <h2 className="mb-3 text-lg font-semibold tracking-tight">
              Where {nameOf(verdict.best)} goes wrong
            </h2>
            <Resource<Diagnostics>
              url={resultUrl(report.analysisId, verdict.best)}
              loading="Fetching its predictions…"
            >
              {(diagnostics) => <ClassErrors diagnostics={diagnostics} />}
            </Resource>
          </div>
        )}
        {recommendation && <RecommendationCard report={report} recommendation={recommendation} unfolded />}
        <DataSummary dataset={report.dataset} />
        <MetaFeaturesCard of={report} spreads={spreads} />
        <p className="text-muted text-xs wrap-anywhere">
          WhichFit engine {report.engineVersion} · seed {report.evaluation.seed} ·{' '}
          {describeOptions({ ...report.options, seed: undefined })}
        </p>
      </div>
    </div>
  );
}
