import Link from 'next/link';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { AlgorithmName, useCatalog } from '@/components/ui/catalog';
import { formatList, formatNumber, formatPercent } from '@/components/ui/format';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import type { Entry } from './entries';
import { parseRanges, sourceOf, valueOf, type CorpusView } from './filters';

interface DatasetTableProps {
  entries: readonly Entry[];
  measures: readonly string[];
  view: CorpusView;
  change(changes: Partial<CorpusView>): void;
}

const FIRST_ROWS = 25;
const ALWAYS_SHOWN = ['instances', 'attributes', 'classes', 'missingPct'];

export function DatasetTable({ entries, measures, view, change }: DatasetTableProps) {
  const catalog = useCatalog();
  const all = view.show === 'all';
  const sort = { id: view.sort.replace(/^-/, ''), descending: view.sort.startsWith('-') };
  const shown = new Set([
    ...ALWAYS_SHOWN,
    ...parseRanges(view.where, measures).map(({ measure }) => measure),
  ]);
  const winnersOf = ({ winners }: Entry) => formatList(winners.map((id) => catalog.algorithm(id).name));
  const columns: TableColumn<Entry>[] = [
    {
      id: 'title',
      header: 'Dataset',
      className: 'min-w-32 sm:min-w-48',
      sortBy: ({ title }) => title,
      cell: ({ id, title }) => (
        <Link href={`/corpus/${id}`} prefetch={false} className="text-accent hover:underline">
          {title}
        </Link>
      ),
    },
    {
      id: 'winner',
      header: 'Winner',
      className: 'whitespace-nowrap',
      sortBy: winnersOf,
      cell: (entry) => (
        <span title={winnersOf(entry)}>
          <AlgorithmName id={entry.winners.includes(view.winner) ? view.winner : entry.winners[0]} />
          {entry.winners.length > 1 && (
            <span className="text-muted text-xs"> +{entry.winners.length - 1} tied</span>
          )}
        </span>
      ),
    },
    {
      id: 'accuracy',
      header: 'Best accuracy',
      numeric: true,
      sortBy: ({ bestAccuracy }) => bestAccuracy,
      cell: ({ bestAccuracy }) => formatPercent(bestAccuracy),
    },
    ...[...shown].map((id) => ({
      id,
      header: catalog.measure(id).name,
      numeric: true,
      sortBy: (entry: Entry) => valueOf(entry, measures, id),
      cell: (entry: Entry) => formatNumber(valueOf(entry, measures, id)),
    })),
    {
      id: 'source',
      header: 'Source',
      className: 'text-muted whitespace-nowrap',
      sortBy: sourceOf,
      cell: sourceOf,
    },
  ];
  return (
    <Card
      flush
      id="datasets"
      title="Datasets"
      description="The winner is the most accurate algorithm at its default settings, by 5-fold cross-validation."
    >
      <SortableTable
        caption="Corpus datasets"
        columns={columns}
        rows={entries}
        rowKey={({ id }) => id}
        limit={all ? undefined : FIRST_ROWS}
        sort={sort}
        onSort={({ id, descending }) => change({ sort: descending ? `-${id}` : id })}
      />
      {entries.length > FIRST_ROWS && (
        <div className="border-t pt-3 pb-1 text-center">
          <Button onClick={() => change({ show: all ? '' : 'all' })}>
            {all ? `Show the first ${FIRST_ROWS}` : `Show all ${entries.length}`}
          </Button>
        </div>
      )}
    </Card>
  );
}
