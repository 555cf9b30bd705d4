'use client';

import { SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { useAddress } from '@/components/ui/use-address';
import { CorpusMap } from './corpus-map';
import { DatasetTable } from './dataset-table';
import type { CorpusIndex, OwnPlace } from './entries';
import { FilterBar } from './filter-bar';
import { DEFAULT_VIEW, filterEntries, NO_FILTERS, type CorpusView } from './filters';
import { WinShares } from './win-shares';

export function CorpusExplorer({ index, own }: { index: CorpusIndex; own: OwnPlace[] }) {
  const params = useSearchParams();
  const current = Object.fromEntries(
    Object.entries(DEFAULT_VIEW).map(([key, fallback]) => [key, params.get(key) ?? fallback]),
  ) as CorpusView;
  const { view, change } = useAddress(current, DEFAULT_VIEW, { local: true });
  const entries = filterEntries(index.entries, index.measures, view);

  const table = (
    <DatasetTable key="table" entries={entries} measures={index.measures} view={view} change={change} />
  );
  const overview = (
    <div key="overview" className="grid gap-6 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <CorpusMap
        index={index}
        entries={entries}
        own={own}
        colour={view.colour}
        onColour={(colour) => change({ colour })}
      />
      <WinShares entries={entries} algorithms={index.algorithms} />
    </div>
  );
  return (
    <div className="space-y-6">
      <FilterBar index={index} matches={entries.length} view={view} change={change} />
      {entries.length === 0 && (
        <Card>
          <EmptyState
            icon={<SearchX />}
            title="No dataset matches"
            action={<Button onClick={() => change(NO_FILTERS)}>Show all datasets</Button>}
          >
            Try fewer words, or loosen a filter.
          </EmptyState>
        </Card>
      )}
      {/* Someone who searches wants the list, so it moves up to the search box. */}
      {entries.length > 0 && (view.q ? [table, overview] : [overview, table])}
    </div>
  );
}
