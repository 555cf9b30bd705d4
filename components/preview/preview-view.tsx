'use client';

import { ArrowRight, LoaderCircle } from 'lucide-react';
import { useState } from 'react';
import useSWRImmutable from 'swr/immutable';
import { Notices } from '@/components/dataset/notices';
import { useStartRun } from '@/components/dataset/use-start-run';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { countOf, withoutFlags } from '@/components/ui/format';
import { PageHeader } from '@/components/ui/page-header';
import { requestJson } from '@/components/ui/requests';
import { Skeleton } from '@/components/ui/skeleton';
import type { AnalysisOptions } from '@/lib/analysis/options';
import type { Preview } from '@/lib/table/task';
import { ColumnsEditor } from './columns-editor';
import { previewOptionsOf, type EditorProps } from './edits';
import { firstLookAt } from './first-look';
import { FirstRows } from './first-rows';
import { FormatEditor } from './format-editor';
import { Questions } from './questions';
import { RunSettings } from './run-settings';
import { TargetPicker } from './target-picker';

/** Notices that a question on this page already puts. */
const ASKED_ABOVE = ['evident-target', 'grouped-by-subject', 'same-subjects', 'date-without-time'];

interface PreviewViewProps {
  id: string;
  name: string;
  initialOptions: AnalysisOptions;
  /** The run whose options are being changed, if there is one. */
  analysisId: string | null;
}

export function PreviewView({ id, name, initialOptions, analysisId }: PreviewViewProps) {
  const look = analysisId ? null : firstLookAt(id);
  const [options, setOptions] = useState(look?.options ?? initialOptions);
  const { data, error, isLoading, mutate } = useSWRImmutable<Preview, Error, [string, string]>(
    [`/api/datasets/${id}/preview`, JSON.stringify(previewOptionsOf(options))],
    ([url, json]) => requestJson(url, { method: 'POST', json: JSON.parse(json) }),
    // SWR's own comparison would hash a wide table's preview at every render.
    { keepPreviousData: true, shouldRetryOnError: false, compare: Object.is },
  );
  const preview = data ?? (error ? undefined : look?.preview);
  const editor = preview && { preview, options, onChange: setOptions };

  return (
    <>
      <PageHeader
        title={name}
        back={
          analysisId
            ? { href: `/datasets/${id}?analysis=${analysisId}`, label: 'Results' }
            : { href: '/', label: 'Datasets' }
        }
      >
        {data && `${countOf(data.rows, 'row')} · ${countOf(data.columns.length, 'column')}`}
        {!data && preview && `A first look at ${countOf(preview.rows, 'row')}, while the whole file is read.`}
        {analysisId && data && '. Change anything and run again: earlier runs are kept.'}
      </PageHeader>
      <div className="space-y-6">
        {error && (
          <Callout
            tone="bad"
            title="The file could not be read"
            action={<Button onClick={() => mutate()}>Try again</Button>}
          >
            {error.message}
          </Callout>
        )}
        {!preview && !error && (
          <Card>
            <Skeleton label="Reading the file…" lines={6} />
          </Card>
        )}
        {editor && (
          <>
            <Card
              title="What do you want to predict?"
              description="The likeliest columns come first, with the rows in each class."
            >
              <TargetPicker {...editor} />
            </Card>
            <Questions {...editor} />
            <Notices notices={editor.preview.notices.filter(({ code }) => !ASKED_ABOVE.includes(code))} />
            <FirstRows preview={editor.preview} />
          </>
        )}
        {(preview || error) && (
          <div className="bg-surface shadow-card divide-y rounded-xl border px-4 *:py-2 sm:px-6">
            <FormatEditor
              format={preview?.format}
              needed={
                Boolean(error) || Boolean(preview?.notices.some(({ code }) => code.startsWith('ambiguous')))
              }
              options={options}
              onChange={setOptions}
            />
            {preview && <RunSettings options={options} onChange={setOptions} />}
          </div>
        )}
        {editor && <ColumnsEditor {...editor} />}
        {editor && <RunBar id={id} {...editor} checking={isLoading} failure={error?.message} />}
      </div>
    </>
  );
}

interface RunBarProps extends EditorProps {
  id: string;
  checking: boolean;
  failure?: string;
}

function RunBar({ id, preview, options, checking, failure }: RunBarProps) {
  const start = useStartRun(id);
  const target = options.target ?? preview.target;
  const noAlgorithm = options.algorithms?.length === 0 ? 'Choose at least one algorithm.' : undefined;
  const obstacle = failure ?? noAlgorithm ?? (checking || !target ? undefined : preview.error?.message);
  const problem = obstacle ?? start.error;
  const predictors = preview.columns.filter(({ role }) => role === 'predictor').length;
  return (
    <div className="bg-surface shadow-float border-line-strong sticky bottom-3 z-10 flex flex-wrap items-center justify-end gap-x-6 gap-y-2 rounded-xl border py-3 pr-3 pl-4 sm:pl-6">
      <p
        role="status"
        className={`min-w-0 flex-1 text-sm wrap-anywhere ${problem ? 'text-bad basis-64' : 'text-muted'}`}
      >
        {checking && <LoaderCircle className="mr-2 inline size-4 animate-spin" />}
        {problem ? (
          withoutFlags(problem)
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
        disabled={!target || Boolean(obstacle)}
        busy={start.busy}
        onClick={() => start.run({ ...options, target: target ?? undefined })}
      >
        Find the best fit
        <ArrowRight />
      </Button>
    </div>
  );
}
