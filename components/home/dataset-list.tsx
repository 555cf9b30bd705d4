'use client';

import { Pencil, Table2, Trash2 } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useEffect, useState } from 'react';
import { RunOutcome } from '@/components/dataset/run-outcome';
import { isActive } from '@/components/dataset/candidates';
import { IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { countOf, formatBytes } from '@/components/ui/format';
import { LocalTime } from '@/components/ui/local-time';
import { useShowMore } from '@/components/ui/show-more';
import type { DatasetListItem } from '@/lib/server/views';
import { DeleteDialog, RenameDialog } from './dataset-dialogs';

const DATASETS_LISTED = 20;
const REFRESH_MILLISECONDS = 3000;

export function DatasetList({ datasets }: { datasets: DatasetListItem[] }) {
  const router = useRouter();
  const more = useShowMore(datasets.length, DATASETS_LISTED);
  const anyRunning = datasets.some(({ latest }) => latest && isActive(latest.status));
  // The back button restores this page as it was, without the dataset that was just added.
  useEffect(() => router.refresh(), [router]);
  useEffect(() => {
    if (!anyRunning) return;
    const timer = setInterval(() => router.refresh(), REFRESH_MILLISECONDS);
    return () => clearInterval(timer);
  }, [anyRunning, router]);

  return (
    <section>
      <h2 className="mb-3 text-base font-semibold tracking-tight">Your datasets</h2>
      <Card flush>
        {datasets.length === 0 ? (
          <EmptyState icon={<Table2 />} title="Nothing here yet">
            Each table that you add stays here with its results, until you delete it.
          </EmptyState>
        ) : (
          <ul className="divide-y">
            {datasets.slice(0, more.count).map((dataset) => (
              <DatasetRow key={dataset.id} dataset={dataset} />
            ))}
          </ul>
        )}
      </Card>
      {more.button}
    </section>
  );
}

function DatasetRow({ dataset }: { dataset: DatasetListItem }) {
  const [dialog, setDialog] = useState<'rename' | 'delete' | null>(null);
  const { id, name, rows, bytes, createdAt, latest } = dataset;
  const subject = { name, url: `/api/datasets/${id}`, onClose: () => setDialog(null) };
  return (
    <li className="flex items-center gap-2 py-3 pl-3">
      <div className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-6 gap-y-1 sm:pr-4">
        <div className="min-w-0 flex-1 basis-64">
          <Link href={`/datasets/${id}`} className="hover:text-accent block truncate font-medium">
            {name}
          </Link>
          <p className="text-muted text-xs wrap-anywhere">
            {rows === null ? formatBytes(bytes) : countOf(rows, 'row')}
            {latest?.target && ` · predicting ${latest.target}`} · <LocalTime iso={createdAt} />
          </p>
        </div>
        <RunOutcome run={latest} />
      </div>
      <div className="flex">
        <IconButton label={`Rename ${name}`} onClick={() => setDialog('rename')}>
          <Pencil />
        </IconButton>
        <IconButton label={`Delete ${name}`} onClick={() => setDialog('delete')}>
          <Trash2 />
        </IconButton>
      </div>
      {dialog === 'rename' && <RenameDialog {...subject} />}
      {dialog === 'delete' && (
        <DeleteDialog
          {...subject}
          loss="The stored file is removed, with all of its runs and their models."
        />
      )}
    </li>
  );
}
