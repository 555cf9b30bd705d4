'use client';

import { Notices } from '@/components/dataset/notices';
import { DeletedDataset } from '@/components/home/deleted-dataset';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { countOf } from '@/components/ui/format';
import { PageHeader } from '@/components/ui/page-header';
import { statusOf } from '@/components/ui/requests';
import { Skeleton } from '@/components/ui/skeleton';
import type { AnalysisOptions } from '@/lib/analysis/options';
import { listSome } from '@/lib/core/wording';
import { ColumnsEditor } from './columns-editor';
import { firstLookAt } from './first-look';
import { FirstRows } from './first-rows';
import { FormatEditor } from './format-editor';
import { MISSING_GUESSES, MissingGuesses } from './missing-guesses';
import { PreviewFailure } from './preview-failure';
import { Questions } from './questions';
import { RunBar } from './run-bar';
import { RunSettings } from './run-settings';
import { SheetPicker } from './sheet-picker';
import { TargetPicker } from './target-picker';
import { useChoices } from './use-choices';

/** Notices that a question on this page already puts. */
const ASKED_ABOVE = [
  ...MISSING_GUESSES,
  'evident-target',
  'grouped-by-subject',
  'grouped-by-twins',
  'same-subjects',
  'forward-in-time',
  'date-without-time',
];

interface PreviewViewProps {
  id: string;
  name: string;
  initialOptions: AnalysisOptions;
  /** The run whose options are being changed, if there is one. */
  analysisId: string | null;
}

export function PreviewView({ id, name, initialOptions, analysisId }: PreviewViewProps) {
  const look = analysisId ? null : firstLookAt(id);
  // Not the dataset's own address, which shows the results once there are any.
  const page = `/datasets/${id}/setup${analysisId ? `?analysis=${analysisId}` : ''}`;
  const { options, cleared, data, error, checking, rereading, retry, choose, reread } = useChoices(
    id,
    page,
    initialOptions,
    look?.options,
  );
  if (statusOf(error) === 404) return <DeletedDataset name={name} />;
  const preview = data ?? (error ? undefined : look?.preview);
  const editor = preview && { preview, options, onChange: choose };
  // The columns of the last reading would pass for those of the one that failed.
  const showsColumns = !(rereading && error);
  const hasChoices = Object.values(options).some((value) => value !== undefined);

  return (
    <>
      <PageHeader
        title={name}
        actions={editor && <SheetPicker {...editor} onChange={reread} />}
        back={
          analysisId
            ? { href: `/datasets/${id}?analysis=${analysisId}`, label: 'Results' }
            : { href: '/', label: 'Datasets' }
        }
      >
        {data && showsColumns && `${countOf(data.rows, 'row')} · ${countOf(data.columns.length, 'column')}`}
        {!data && preview && `A first look at ${countOf(preview.rows, 'row')}, while the whole file is read.`}
        {analysisId && data && showsColumns && '. Change anything and run again: earlier runs are kept.'}
      </PageHeader>
      <div className="space-y-6">
        {error && (
          <PreviewFailure
            error={error}
            onRetry={retry}
            onSkipRagged={() => reread({ ...options, skipRagged: true })}
            onClear={hasChoices ? () => reread({}) : undefined}
          />
        )}
        {cleared.length > 0 && (
          <Callout tone="warn" title="Some choices do not fit the table as it is now read">
            Cleared: {listSome(cleared)}.
          </Callout>
        )}
        {!preview && !error && (
          <Card>
            <Skeleton label="Reading the file…" lines={6} />
          </Card>
        )}
        {editor && showsColumns && (
          <>
            <Card
              title="What do you want to predict?"
              description="The likeliest columns come first, with the rows in each class."
            >
              <TargetPicker {...editor} />
            </Card>
            <Questions {...editor} />
            <MissingGuesses {...editor} onChange={reread} />
            <Notices notices={data?.notices.filter(({ code }) => !ASKED_ABOVE.includes(code)) ?? []} />
            <FirstRows preview={editor.preview} />
          </>
        )}
        {(preview || error) && (
          <div className="bg-surface shadow-card divide-y rounded-xl border px-4 *:py-2 sm:px-6">
            <FormatEditor
              format={preview?.format}
              needed={
                Boolean(error) ||
                Boolean(
                  preview?.notices.some(
                    ({ level, options }) => level === 'warning' && options?.includes('dateOrder'),
                  ),
                )
              }
              options={options}
              onChange={reread}
            />
            {preview && <RunSettings options={options} onChange={choose} />}
          </div>
        )}
        {editor && showsColumns && <ColumnsEditor {...editor} />}
      </div>
      {editor && (
        <RunBar id={id} {...editor} checking={checking} rereading={rereading} failure={error?.message} />
      )}
    </>
  );
}
