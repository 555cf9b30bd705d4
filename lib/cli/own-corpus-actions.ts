import { overviewOf } from '@/lib/analysis/pipeline';
import { countOf } from '@/lib/core/wording';
import { ownRecordOf } from '@/lib/corpus/own';
import { addToFolder, removeFromFolder, startFolder } from '@/lib/corpus/own-folder';
import { showProgress } from './progress';
import { formatNotices } from './remarks';
import { forEachTable, optionsOf, type Flags } from './table-actions';
import { printable } from './text-table';

export function add(files: string[], flags: Flags & { folder: string; empty?: boolean }): Promise<void> {
  return forEachTable(files, optionsOf(flags), async (analysis, table) => {
    for (const line of formatNotices(overviewOf(analysis).notices)) console.error(line);
    showProgress(printable(table.name));
    const recording = { tune: analysis.options.tune ?? false };
    const record = await ownRecordOf(table, analysis, table.name, recording).finally(() => showProgress(''));
    await startFolder(flags.folder, flags.empty);
    const { id, replaced, datasets } = await addToFolder(flags.folder, record);
    const sentence = `${replaced ? 'Replaced' : 'Added'} ${id}. The corpus has ${countOf(datasets, 'dataset')}.`;
    console.log(flags.json ? JSON.stringify({ ...record, id, own: undefined }) : printable(sentence));
  });
}

export async function remove(names: string[], { folder }: { folder: string }): Promise<void> {
  await removeFromFolder(folder, names);
  console.log(`Removed ${countOf(names.length, 'table')}.`);
}
