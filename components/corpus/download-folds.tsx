'use client';

import { Download } from 'lucide-react';
import Link from 'next/link';
import { saveCsv } from '@/components/charts/download';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { request, useAction } from '@/components/ui/requests';

export function DownloadFolds({ analysisId, name }: { analysisId: string; name: string }) {
  const { run, busy, error } = useAction(async () => {
    const folds = await (await request(`/api/analyses/${analysisId}/folds`)).blob();
    await saveCsv(`${name.replace(/\.\w+(\.gz)?$/, '')}-folds`, folds);
  });
  return (
    <Card
      title="The folds"
      description={
        <>
          Which rows each fold trains and tests on. Score your own algorithm on the same splits, then{' '}
          <Link href="/corpus/mine#imports" prefetch={false} className="link">
            import its scores
          </Link>
          .
        </>
      }
    >
      <Button busy={busy} onClick={run}>
        <Download /> Download the folds
      </Button>
      {error && (
        <Callout tone="bad" className="mt-3">
          {error}
        </Callout>
      )}
    </Card>
  );
}
