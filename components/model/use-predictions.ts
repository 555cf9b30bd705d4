'use client';

import useSWR from 'swr';
import { request } from '@/components/ui/requests';
import { messageOf } from '@/lib/core/errors';
import type { Remarks } from '@/lib/model/predict';
import type { ModelView } from '@/lib/server/views';
import { cutOffSaved } from './use-model';

const ROWS_SHOWN = 8;
const COLUMNS_SHOWN = 40;
const FIRST_PART_BYTES = 2 * 1024 * 1024;

export interface Made extends Remarks {
  fileName: string;
  /** The model that made them, since another may have been chosen since. */
  madeBy: string;
  csv: Blob;
  head: string[][];
}

interface State {
  busy?: true;
  error?: string;
  made?: Made;
}

/** The file's first rows, with the added columns moved to the front, where they can be seen. */
async function headOf(csv: Blob): Promise<string[][]> {
  const { default: Papa } = await import('papaparse');
  const { data } = Papa.parse<string[]>(await csv.slice(0, FIRST_PART_BYTES).text(), {
    delimiter: ',',
    preview: ROWS_SHOWN + 1,
    skipEmptyLines: true,
  });
  const added = data[0].findLastIndex((name) => name.startsWith('predicted_'));
  return data
    .filter((row) => row.length === data[0].length)
    .map((row) => [...row.slice(added), ...row.slice(0, added)].slice(0, COLUMNS_SHOWN));
}

async function predictWith(model: ModelView, file: File): Promise<Made> {
  await cutOffSaved();
  const query = new URLSearchParams({ name: file.name, format: 'both' });
  const parts = await (
    await request(`/api/models/${model.id}/predict?${query}`, { method: 'POST', file })
  ).formData();
  const csv = parts.get('predictions') as Blob;
  const remarks: Remarks = JSON.parse(parts.get('remarks') as string);
  return { ...remarks, fileName: file.name, madeBy: model.name, csv, head: await headOf(csv) };
}

/** The latest predictions of one place, such as an analysis. They outlive the tab that asked for them. */
export function usePredictions(place: string) {
  const { data: state = {}, mutate } = useSWR<State>(['predictions', place], null, { compare: Object.is });
  async function predict(model: ModelView, file: File) {
    const { made } = state;
    await mutate({ busy: true });
    // A file that is refused does not take the last predictions with it.
    await mutate(
      await predictWith(model, file).then(
        (next) => ({ made: next }),
        (error) => ({ made, error: messageOf(error) }),
      ),
    );
  }
  return { ...state, predict };
}
