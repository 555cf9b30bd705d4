import Link from 'next/link';
import { DownloadButton } from '@/components/charts/download-button';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { useCatalog } from '@/components/ui/catalog';
import { countOf, formatNumber } from '@/components/ui/format';
import { SortableTable, type TableColumn } from '@/components/ui/sortable-table';
import type { Influential } from '@/lib/studies/regression/influence';
import type { Study } from '@/lib/studies/regression/study';
import type { StudyView } from '@/lib/studies/regression/view';

const NUMBERS = {
  leverage: 'Leverage',
  cooks: 'Largest Cook’s distance',
  value: 'Its value',
  median: 'Median',
};

export function InfluenceCard({
  study,
  change,
}: {
  study: Study;
  change(changes: Partial<StudyView>): void;
}) {
  const catalog = useCatalog();
  const { view, influential, dropped } = study;
  const isDropped = view.influential === 'drop';
  const rows = isDropped ? dropped : influential;
  const featureOf = ({ measure }: Influential) => catalog.measure(measure).name;
  const keys = Object.keys(NUMBERS) as (keyof typeof NUMBERS)[];
  const columns: TableColumn<Influential>[] = [
    {
      id: 'title',
      header: 'Dataset',
      cell: ({ id, title }) => (
        <Link href={`/corpus/${id}`} prefetch={false} className="link">
          {title}
        </Link>
      ),
    },
    ...keys.map((key) => ({
      id: key,
      header: NUMBERS[key],
      numeric: true,
      cell: (row: Influential) =>
        key === 'leverage' || key === 'cooks' ? row[key].toFixed(2) : formatNumber(row[key]),
    })),
  ];
  const count = rows.length === 0 ? 'No dataset' : countOf(rows.length, 'dataset');
  return (
    <Card
      flush
      id="influence"
      title="Influential datasets"
      description={`${count} ${isDropped ? 'had' : rows.length > 1 ? 'have' : 'has'} over three times the mean leverage, or a Cook’s distance above 1${isDropped ? '. The fit on this page is without such datasets' : ''}. At a leverage of 1, a dataset pulls the fit exactly through itself.`}
      actions={
        rows.length > 0 && (
          <>
            <Button size="small" onClick={() => change({ influential: isDropped ? 'keep' : 'drop' })}>
              {isDropped ? 'Put them back' : 'Fit without them'}
            </Button>
            <DownloadButton
              name="whichfit-influential"
              numbers={{
                columns: ['Dataset', 'Furthest out in', ...Object.values(NUMBERS)],
                rows: rows.map((row) => [row.title, featureOf(row), ...keys.map((key) => row[key])]),
              }}
            >
              CSV
            </DownloadButton>
          </>
        )
      }
    >
      {rows.length > 0 && (
        <SortableTable
          caption="Influential datasets"
          columns={columns.toSpliced(3, 0, { id: 'measure', header: 'Furthest out in', cell: featureOf })}
          rows={rows}
          rowKey={({ id }) => id}
        />
      )}
    </Card>
  );
}
