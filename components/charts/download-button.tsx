'use client';

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { saveCsv } from './download';
import type { Numbers } from './numbers-table';
import { useViewName } from './view-name';

/** For a table that stands without a chart. */
export function DownloadButton({
  name,
  numbers,
  children,
}: {
  name: string;
  numbers: Numbers;
  children: ReactNode;
}) {
  const { file } = useViewName(name);
  return (
    <Button size="small" onClick={() => saveCsv(file, numbers)}>
      <Download /> {children}
    </Button>
  );
}
