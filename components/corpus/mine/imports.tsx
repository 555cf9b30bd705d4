'use client';

import Link from 'next/link';
import { DownloadButton } from '@/components/charts/download-button';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { AlgorithmName } from '@/components/ui/catalog';
import { FileDrop } from '@/components/ui/file-drop';
import { countOf } from '@/components/ui/format';
import { importedId } from '@/lib/recommend/imported';
import { IMPORTED_FIELDS } from '@/lib/recommend/types';
import type { MyCorpus } from '@/lib/server/corpus-views';
import { useMyCorpus } from './use-my-corpus';

export function Imports({
  initial,
  shipped,
}: {
  initial: MyCorpus;
  shipped: { id: string; title: string }[];
}) {
  const { corpus = initial, run, busy, error } = useMyCorpus(initial);
  const blanks = ['algorithm', ...IMPORTED_FIELDS];
  const template = {
    columns: ['dataset', 'title', ...blanks],
    rows: [...corpus.entries, ...shipped].map(({ id, title }) => [id, title, ...blanks.map(() => null)]),
  };
  return (
    <Card
      id="imports"
      title="Imported algorithms"
      description="An outside algorithm’s scores stand beside ours in the comparison and the regression, on the datasets that you give. For a fair match, score it on an analysis’s own folds, from its Export tab."
      actions={
        <DownloadButton name="whichfit-scores-template" numbers={template}>
          Download a template
        </DownloadButton>
      }
    >
      <ul aria-live="polite" aria-busy={busy} className="mb-4 empty:mb-0">
        {corpus.imports.map(({ id, name, datasets }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t py-2 text-sm">
            <span className="min-w-0 flex-1 basis-40 font-medium wrap-anywhere *:whitespace-normal">
              <AlgorithmName id={importedId(name)} />
            </span>
            <span className="text-muted">{countOf(datasets, 'dataset')}</span>
            <Link
              href={`/algorithms?${new URLSearchParams({ imported: importedId(name) })}`}
              prefetch={false}
              className="link"
            >
              Compare
            </Link>
            <Button
              size="small"
              variant="ghost"
              aria-label={`Remove ${name}`}
              onClick={() => run(`/imports/${id}`, { method: 'DELETE' })}
            >
              Remove
            </Button>
          </li>
        ))}
      </ul>
      {error && (
        <Callout tone="bad" className="mb-4">
          {error}
        </Callout>
      )}
      <FileDrop
        title="Import scores"
        onFile={(file) =>
          run(`/imports?${new URLSearchParams({ name: file.name })}`, { method: 'POST', file })
        }
      >
        A CSV file with the columns dataset, algorithm, and any of accuracy, balancedAccuracy, macroF1, auc
        and seconds. Importing an algorithm again replaces its scores.
      </FileDrop>
    </Card>
  );
}
