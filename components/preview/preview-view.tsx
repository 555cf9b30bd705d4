'use client';

import { useState } from 'react';
import useSWRImmutable from 'swr/immutable';
import { Notices } from '@/components/dataset/notices';

import { Button, ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { countOf } from '@/components/ui/format';
import { PageHeader } from '@/components/ui/page-header';
import { requestJson } from '@/components/ui/requests';
import { Skeleton } from '@/components/ui/skeleton';
import type { AnalysisOptions } from '@/lib/analysis/options';
import type { Preview } from '@/lib/roles/types';
import { ColumnsEditor } from './columns-editor';
import { previewOptionsOf } from './edits';
import { firstLookAt } from './first-look';
import { FirstRows } from './first-rows';
import { FormatEditor } from './format-editor';
import { Questions } from './questions';
import { RunBar } from './run-bar';
import { RunSettings } from './run-settings';
import { SheetPicker } from './sheet-picker';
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
        actions={editor && <SheetPicker {...editor} />}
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
            action={
              <>
                <Button onClick={() => mutate()}>Try again</Button>
                {!data && <ButtonLink href="/">Choose another file</ButtonLink>}
              </>
            }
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
            <Notices notices={data?.notices.filter(({ code }) => !ASKED_ABOVE.includes(code)) ?? []} />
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
      </div>
      {editor && <RunBar id={id} {...editor} checking={isLoading} failure={error?.message} />}
    </>
  );
}
