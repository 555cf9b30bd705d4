'use client';

import { Download } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { saveCsv, saveFile, toSvg } from './download';
import { Legend, type LegendItem } from './legend';
import { NumbersTable, type Numbers } from './numbers-table';
import { useViewName, type NamedView } from './view-name';

interface FigureProps {
  title: string;
  /** What the chart shows, and how to read it. */
  caption?: ReactNode;
  /** Switches, shown above the chart. */
  controls?: ReactNode;
  legend?: readonly LegendItem[];
  numbers?: Numbers;
  /** The page shows the numbers in a table of its own, so they are only offered for download. */
  tabled?: boolean;
  /** A file name without its ending. It offers the chart as SVG and the numbers as CSV. */
  download?: string;
  /** The figure's own switches, for the downloads' names. */
  view?: NamedView;
  /** Without a card of its own, and with a smaller heading: for use inside a card. */
  bare?: boolean;
  as?: 'h2' | 'h3';
  id?: string;
  className?: string;
  children: ReactNode;
}

/** The frame of every chart: title, caption, legend, and the numbers folded away below. */
export function Figure({
  title,
  caption,
  controls,
  legend,
  numbers,
  tabled,
  download,
  view,
  bare,
  as,
  id,
  className,
  children,
}: FigureProps) {
  const plot = useRef<HTMLDivElement>(null);
  const { file, words } = useViewName(download ?? '', view);
  const downloads = download && (
    <div className="flex print:hidden">
      <Button
        variant="ghost"
        size="small"
        aria-label={`Download SVG: ${title}`}
        onClick={() =>
          plot.current && saveFile(`${file}.svg`, 'image/svg+xml', toSvg(plot.current, title, words))
        }
      >
        <Download /> SVG
      </Button>
      {numbers && (
        <Button
          variant="ghost"
          size="small"
          aria-label={`Download CSV: ${title}`}
          onClick={() => saveCsv(file, numbers)}
        >
          <Download /> CSV
        </Button>
      )}
    </div>
  );
  const body = (
    <>
      {controls && (
        <div className="mb-4 flex flex-wrap items-end gap-x-5 gap-y-3 print:hidden">{controls}</div>
      )}
      <figure aria-label={title} className="break-inside-avoid">
        <div ref={plot} className="bg-surface">
          {legend && <Legend items={legend} />}
          {children}
        </div>
      </figure>
      {(numbers || downloads) && (
        <div className="relative mt-2 min-h-8">
          {numbers && !tabled && (
            <Disclosure summary="The numbers" className="[&>summary]:w-fit">
              <NumbersTable caption={`The numbers behind “${title}”`} numbers={numbers} />
            </Disclosure>
          )}
          <div className="absolute top-0 right-0">{downloads}</div>
        </div>
      )}
    </>
  );
  if (!bare) {
    return (
      <Card title={title} description={caption} as={as} id={id} className={className}>
        {body}
      </Card>
    );
  }
  const Heading = as ?? 'h3';
  return (
    <div id={id} className={`min-w-0 ${className ?? ''}`}>
      <Heading className="text-sm font-semibold">{title}</Heading>
      {caption && <p className="text-muted mt-0.5 max-w-3xl text-sm">{caption}</p>}
      <div className="mt-3">{body}</div>
    </div>
  );
}
