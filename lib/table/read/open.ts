import type { Source } from '../types';
import { isArff, openArff } from './arff';
import { openContent } from './bytes';
import { openDelimited } from './delimited';
import type { Grid, GridOptions } from './grid';
import { refuseOtherBinary, refuseOtherText } from './not-a-table';
import { openText } from './text';

/** The content decides the format, since a file's name often misleads. */
export async function openGrid(source: Source, options: GridOptions): Promise<Grid> {
  const content = await openContent(source);
  //BINARY
  refuseOtherBinary(content.start);
  const file = await openText(content, options.encoding);
  refuseOtherText(file.sample);
  return (await isArff(file)) ? openArff(content, file, options) : openDelimited(content, file, options);
}
