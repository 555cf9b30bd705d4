'use client';

import { Download } from 'lucide-react';
import { saveCsv } from '@/components/charts/download';
import { Notices } from '@/components/dataset/notices';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { countOf, formatCount } from '@/components/ui/format';
import { TextGrid } from '@/components/ui/text-grid';
import { listSome } from '@/lib/core/wording';
import type { Made } from './use-predictions';

/** The file's name carries the cut-off, since a CSV file has no other place for it. */
function nameOf({ fileName, rule: { threshold, positiveClass } }: Made): string {
  const cutOff =
    threshold === null
      ? ''
      : `-${positiveClass.replace(/[^\p{L}\p{N}]+/gu, '_').slice(0, 30)}-from-${threshold}`;
  return `${fileName.replace(/\.\w+(\.gz)?$/, '')}-predictions${cutOff}`;
}

export function PredictionsCard({ made }: { made: Made }) {
  const { rows, fileName, madeBy, counts, rule, notices, head, csv } = made;
  const labels = counts
    .filter((count) => count.rows > 0)
    .toSorted((a, b) => b.rows - a.rows)
    .map((count) => `${formatCount(count.rows)} "${count.label}"`);
  return (
    <Card
      flush
      title="Your predictions are ready"
      description={
        <span className="wrap-anywhere">{`${countOf(rows, 'row')} of ${fileName}, by ${madeBy}: ${listSome(labels)}. ${rule.text}`}</span>
      }
      actions={
        <Button variant="primary" autoFocus onClick={() => saveCsv(nameOf(made), csv)}>
          <Download />
          Download the predictions
        </Button>
      }
    >
      <div className="px-3 pb-3 empty:hidden">
        <Notices notices={notices} unfolded />
      </div>
      <TextGrid
        label="First predictions"
        header={head[0]}
        rows={head.slice(1)}
        columnClass={(index) => (index === 0 ? 'bg-accent-soft font-medium' : '')}
      />
    </Card>
  );
}
