import { CircleSlash, TriangleAlert } from 'lucide-react';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { Skeleton } from '@/components/ui/skeleton';
import type { DatasetReport } from '@/lib/server/views';
import { isActive } from '../candidates';
import { Progress } from './progress';

/** A run whose file has not been read: not yet, or not ever. */
export function NotDescribed({
  report,
  setupHref,
  follow,
}: {
  report: DatasetReport;
  setupHref: string;
  follow(): void;
}) {
  if (isActive(report.status)) {
    return (
      <div className="space-y-6">
        <Progress report={report} follow={follow} />
        <Card title="Recommendation">
          <Skeleton label="Reading and measuring the table…" />
        </Card>
      </div>
    );
  }
  const failed = report.status === 'failed';
  return (
    <Card>
      <EmptyState
        icon={failed ? <TriangleAlert /> : <CircleSlash />}
        title={failed ? 'This run could not start' : 'This run was cancelled'}
        action={
          <ButtonLink variant="primary" href={setupHref}>
            Open the preview
          </ButtonLink>
        }
      >
        {report.error
          ? report.error.message
          : 'It stopped before the table was measured. Your file is still here.'}
      </EmptyState>
    </Card>
  );
}
