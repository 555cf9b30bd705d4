'use client';

import { SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { useRef } from 'react';
import { ViewName } from '@/components/charts/view-name';
import { addressOf } from '@/components/ui/address';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { useAddress } from '@/components/ui/use-address';
import { CorpusMap } from './corpus-map';
import { DatasetTable } from './dataset-table';
import type { CorpusIndex, OwnPlace } from './entries';
import { FilterBar } from './filter-bar';
import { DEFAULT_VIEW, filterEntries, NO_FILTERS, type CorpusView } from './filters';
import { useRememberedView } from './way-back';
import { WinShares } from './win-shares';

export function CorpusExplorer({ index, own }: { index: CorpusIndex; own: OwnPlace[] }) {
  const params = useSearchParams();
  const current = Object.fromEntries(
    Object.entries(DEFAULT_VIEW).map(([key, fallback]) => [key, params.get(key) ?? fallback]),
  ) as CorpusView;
  const { view, change } = useAddress(current, DEFAULT_VIEW, { local: true });
  useRememberedView(addressOf('/corpus', view, DEFAULT_VIEW));
  const searchBox = useRef<HTMLInputElement>(null);
  // The button that clears the filters goes with them, and would leave the keyboard at the top of the page.
  function clear() {
    change(NO_FILTERS);
    searchBox.current?.focus();
  }
  const entries = filterEntries(index.entries, index.measures, view);

  const table = (
    <DatasetTable key="table" entries={entries} measures={index.measures} view={view} change={change} />
  );
  const overview = (
    <div key="overview" className="grid gap-6 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <ViewName view={{ ...view, sort: '', show: '' }}>
        <CorpusMap
          index={index}
          entries={entries}
          own={own}
          colour={view.colour}
          onColour={(colour) => change({ colour })}
        />
      </ViewName>
      <WinShares entries={entries} algorithms={index.algorithms} />
    </div>
  );
  return (
    <div className="space-y-6">
      <FilterBar
        index={index}
        matches={entries.length}
        view={view}
        change={change}
        searchBox={searchBox}
        onClear={clear}
      />
      {entries.length === 0 && (
        <Card>
          <EmptyState
            icon={<SearchX />}
            title="No dataset matches"
            action={<Button onClick={clear}>Show all datasets</Button>}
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
