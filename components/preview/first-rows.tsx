import clsx from 'clsx';
import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format';
import { TextGrid } from '@/components/ui/text-grid';
import type { Preview } from '@/lib/roles/types';

const ROWS = 6;
const COLUMNS = 60;

export function FirstRows({ preview }: { preview: Preview }) {
  const columns = preview.columns.slice(0, COLUMNS);
  const cut =
    preview.columns.length > COLUMNS
      ? `, in the first ${COLUMNS} of ${formatCount(preview.columns.length)} columns`
      : '';
  return (
    <Card flush title="First rows" description={`As the file spells them${cut}.`}>
      <TextGrid
        label="First rows"
        header={columns.map(({ name }) => name)}
        rows={preview.head.slice(0, ROWS)}
        columnClass={(index) =>
          clsx(
            columns[index].role === 'target' && 'bg-accent-soft',
            columns[index].role === 'ignored' && 'text-muted',
            columns[index].type === 'numeric' && 'text-right',
          )
        }
      />
    </Card>
  );
}
