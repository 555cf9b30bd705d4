import Link from 'next/link';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format';
import type { CorpusDataset } from '@/lib/recommend/types';

function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <dt className="text-muted text-xs font-medium">{label}</dt>
      <dd className="text-sm wrap-anywhere">{children}</dd>
    </div>
  );
}

/** The repository that hosts a file, where its address tells. */
function hostOf(url: string): string {
  const { hostname, pathname } = new URL(url);
  return hostname === 'raw.githubusercontent.com'
    ? `${pathname.split('/').slice(1, 3).join('/')} on GitHub`
    : hostname;
}

export function DatasetSource({
  dataset,
  relatives,
}: {
  dataset: CorpusDataset;
  relatives: readonly CorpusDataset[];
}) {
  const { origin, url, licence, target, group, family, rows, rowsUsed, own } = dataset;
  return (
    <Card
      id="source"
      title="Source"
      description={
        own
          ? 'This table is yours. Nobody else sees it, or is influenced by it.'
          : 'The data belongs to those who collected and published it. WhichFit holds only what it measured, and none of the rows.'
      }
    >
      <dl className="grid gap-x-8 gap-y-4 sm:grid-cols-2 lg:grid-cols-3">
        {url && (
          <>
            <Fact label="Credit">{origin ?? 'Not recorded: see the file’s repository'}</Fact>
            <Fact label="File">
              <a href={url} rel="noreferrer" className="link">
                {new URL(url).pathname.split('/').at(-1)}
              </a>
              , from {hostOf(url)}
            </Fact>
            <Fact label="Licence">
              {licence ?? 'None recorded: check with the source before you reuse the data'}
            </Fact>
          </>
        )}
        {own?.datasetId && (
          <Fact label="File">
            <Link
              href={`/datasets/${own.datasetId}?analysis=${dataset.id}`}
              prefetch={false}
              className="link"
            >
              Your analysis of it
            </Link>
          </Fact>
        )}
        <Fact label="Target">
          {target}
          {group && <span className="text-muted">, with the rows of each {group} kept in one fold</span>}
        </Fact>
        <Fact label="Rows used">
          {rowsUsed < rows
            ? `A random sample of ${formatCount(rowsUsed)} of ${formatCount(rows)}`
            : `All ${formatCount(rows)}`}
        </Fact>
        <Fact label="Family">
          {own ? 'This table' : family}
          {relatives.map(({ id, title }, position) => (
            <span key={id}>
              {position === 0 ? ', with ' : ', '}
              <Link href={`/corpus/${id}`} prefetch={false} className="link">
                {title}
              </Link>
            </span>
          ))}
        </Fact>
      </dl>
      <p className="text-muted mt-5 text-xs">
        {!own &&
          'The title, the choice of target and the family are model-labelled: a language model chose them, and no person has checked each. '}
        A family is a set of datasets with common rows or one source study.
      </p>
    </Card>
  );
}
