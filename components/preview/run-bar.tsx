'use client';

import { ArrowRight, LoaderCircle } from 'lucide-react';
import { useStartRun } from '@/components/dataset/use-start-run';
import { Button } from '@/components/ui/button';
import { countOf } from '@/components/ui/format';
import type { EditorProps } from './edits';

interface RunBarProps extends EditorProps {
  id: string;
  checking: boolean;
  rereading: boolean;
  failure?: string;
}

export function RunBar({ id, preview, options, checking, rereading, failure }: RunBarProps) {
  const start = useStartRun(id);
  const target = options.target ?? preview.target;
  const noAlgorithm = options.algorithms?.length === 0 ? 'Choose at least one algorithm.' : undefined;
  const obstacle = failure ?? noAlgorithm ?? (checking || !target ? undefined : preview.error?.message);
  const problem = obstacle ?? start.error;
  const predictors = preview.columns.filter(({ role }) => role === 'predictor').length;
  return (
    <div className="bg-surface shadow-float fixed inset-x-0 bottom-0 z-10 border-t">
      <div className="mx-auto flex max-w-6xl flex-wrap items-center justify-end gap-x-6 gap-y-2 px-4 py-3 sm:px-6">
        <p
          role="status"
          className={`min-w-0 flex-1 text-sm wrap-anywhere ${problem ? 'text-bad basis-64' : 'text-muted'}`}
        >
          {checking && <LoaderCircle className="mr-2 inline size-4 animate-spin" />}
          {problem ? (
            problem
          ) : target ? (
            <>
              Predict <strong className="text-ink font-semibold">{target}</strong>
              {!checking && ` from ${countOf(predictors, 'column')}`}
            </>
          ) : (
            'Choose the column to predict.'
          )}
        </p>
        <Button
          variant="primary"
          size="large"
          disabled={!target || rereading || Boolean(obstacle)}
          busy={start.busy}
          onClick={() => start.run({ ...options, target: target ?? undefined })}
        >
          Find the best fit
          <ArrowRight />
        </Button>
      </div>
    </div>
  );
}
