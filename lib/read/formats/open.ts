import type { Source } from '@/lib/table/types';
import { isArff, openArff } from './arff';
import { openContent, wholeContent } from './bytes';
import { openDelimited } from './text/delimited';
import type { Grid, GridOptions } from '../grid';
import { refuseOtherBinary, refuseOtherText } from './not-a-table';
import { openText } from './text/file';

/** The content decides the format, since a file's name often misleads. */
export async function openGrid(source: Source, options: GridOptions): Promise<Grid> {
  const content = await openContent(source);
  // These two libraries take longer to load than a small CSV takes to read.
  if (content.start.startsWith('PK\x03\x04')) {
    const { openXlsx } = await import('./xlsx');
    return openXlsx(await wholeContent(content), content.gzipped, options);
  }
  if (/^PAR[1E][\0-\x08\x15-\x1f]/.test(content.start)) {
    const { openParquet } = await import('./parquet');
    return openParquet(await wholeContent(content), content.gzipped, options);
  }
  refuseOtherBinary(content.start);
  const file = await openText(content, options);
  refuseOtherText(file.sample);
  return (await isArff(file)) ? openArff(content, file, options) : openDelimited(content, file, options);
}
