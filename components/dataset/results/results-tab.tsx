'use client';

import { AddToCorpus } from '@/components/corpus/add-to-corpus';
import { Card } from '@/components/ui/card';
import { BLEND_LOOK } from '@/components/ui/catalog';
import { Skeleton } from '@/components/ui/skeleton';
import { isActive, resultOf, type DescribedReport } from '../candidates';
import type { OpenResult } from '../chosen-result';
import { Notices } from '../notices';
import { BlendCard } from './blend-card';
import { describeEvaluation } from './describe-evaluation';
import { LeaderboardChart } from './leaderboard-chart';
import { LeaderboardTable } from './leaderboard-table';
import { LearningCurves } from './learning-curves';
import { Progress } from './progress';
import { RecommendationCard } from './recommendation-card';
import { RunCaveats } from './run-caveats';
import { VerdictPanel } from './verdict-panel';

interface ResultsTabProps {
  report: DescribedReport;
  tunable: string[];
  follow(): void;
  open: OpenResult;
}

/** The forecast leads only until something has been measured. */
export function ResultsTab({ report, tunable, follow, open }: ResultsTabProps) {
  const { verdict, recommendation } = report;
  const active = isActive(report.status);
  const blend = resultOf(report, { algorithm: BLEND_LOOK.id, tuned: false });
  return (
    <div className="space-y-6">
      {active && <Progress report={report} follow={follow} />}
      {verdict && (
        <VerdictPanel report={report} verdict={verdict} tunable={tunable} follow={follow} open={open} />
      )}
      <RunCaveats report={report} />
      {!verdict && recommendation && <RecommendationCard report={report} recommendation={recommendation} />}
      {!verdict && !recommendation && active && (
        <Card title="Recommendation">
          <Skeleton label="Comparing the table with the corpus…" />
        </Card>
      )}
      <Card title="Measured on your table" description={describeEvaluation(report)}>
        <div className="space-y-5">
          {verdict && <LeaderboardChart report={report} open={open} />}
          {report.results.length > 0 && <LeaderboardTable report={report} open={open} />}
        </div>
      </Card>
      <LearningCurves report={report} />
      {blend && <BlendCard report={report} blend={blend} />}
      {verdict && recommendation && <RecommendationCard report={report} recommendation={recommendation} />}
      {report.status === 'done' && report.analysisId && <AddToCorpus analysisId={report.analysisId} />}
      <Notices notices={report.notices.filter(({ level }) => level === 'info')} />
    </div>
  );
}
