// A user's own table as a corpus dataset.
import type { Analysis } from '@/lib/analysis/pipeline';
import { sketchOf } from '@/lib/recommend/sketch';
import type { Table } from '@/lib/table/types';
import { sampleOf } from './prepare';
import { recordOf, type CorpusRecord, type Recording } from './task';

/** It starts as a family of its own; `withOwnTables` finds its relatives. */
export async function ownRecordOf(
  table: Table,
  whole: Analysis,
  id: string,
  recording: Recording,
): Promise<CorpusRecord> {
  const facts = {
    id,
    title: table.name,
    family: `own:${id}`,
    url: null,
    origin: null,
    licence: null,
    tags: [],
  };
  return {
    ...(await recordOf(facts, { whole, sample: sampleOf(whole) }, recording)),
    own: { sketch: sketchOf(table) },
  };
}
