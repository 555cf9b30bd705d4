'use client';

import { AddToCorpus } from '@/components/corpus/add-to-corpus';
import { Card } from '@/components/ui/card';
import { Skeleton } from '@/components/ui/skeleton';
import { isActive, type DescribedReport } from '../candidates';
import type { OpenResult } from '../chosen-result';
import { Notices } from '../notices';
import { describeEvaluation } from './describe-evaluation';
import { LeaderboardChart } from './leaderboard-chart';
import { LeaderboardTable } from './leaderboard-table';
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

export function ResultsTab({ report, tunable, follow, open }: ResultsTabProps) {
  const active = isActive(report.status);
  return (
    <div className="space-y-6">
      {report.recommendation ? (
        <RecommendationCard report={report} recommendation={report.recommendation} />
      ) : (
        active && (
          <Card title="Recommendation">
            <Skeleton label="Comparing the table with the corpus…" />
          </Card>
        )
      )}
      <Card title="Measured on your table" description={describeEvaluation(report)}>
        <div className="space-y-5">
          {active && <Progress report={report} follow={follow} />}
          {report.verdict && (
            <VerdictPanel
              report={report}
              verdict={report.verdict}
              tunable={tunable}
              follow={follow}
              open={open}
            />
          )}
          <RunCaveats report={report} />
          {report.verdict && <LeaderboardChart report={report} open={open} />}
          {report.results.length > 0 && <LeaderboardTable report={report} open={open} />}
        </div>
      </Card>
      {report.status === 'done' && report.analysisId && <AddToCorpus analysisId={report.analysisId} />}
      <Notices notices={report.notices.filter(({ level }) => level === 'info')} />
    </div>
  );
}
