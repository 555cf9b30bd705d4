import { preloadPreview } from '@/components/preview/preview-request';
import { failureOf, request, RequestFailure, requestJson, UNREACHABLE } from '@/components/ui/requests';
import type { Preview } from '@/lib/roles/types';

const FIRST_PART_BYTES = 512 * 1024;
/** A smaller file is read whole about as soon as its first part would be. */
const LARGE_FILE_BYTES = 4 * 1024 * 1024;
const TEXT_FILE = /\.(csv|tsv|tab|txt|data|dat|arff)$/i;
/** The first part of a very wide table holds too few rows to guess anything from. */
const FEWEST_ROWS = 50;
const LINE_FEED = 10;
/** Faults of a file that no setting can put right. */
const HOPELESS = ['not-a-table', 'damaged-file', 'empty-file', 'too-large'];

/** Stores the file and gives its id, or null if it was cancelled. `fetch` cannot report an upload's progress. */
export function uploadFile(file: File, signal: AbortSignal, onProgress: (share: number) => void) {
  return new Promise<string | null>((resolve, reject) => {
    const upload = new XMLHttpRequest();
    upload.open('POST', `/api/datasets?${new URLSearchParams({ name: file.name, start: 'false' })}`);
    upload.setRequestHeader('content-type', 'application/octet-stream');
    upload.responseType = 'json';
    upload.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    upload.onload = () =>
      upload.status === 202 ? resolve(upload.response.id) : reject(failureOf(upload.status, upload.response));
    upload.onerror = () => reject(new Error(UNREACHABLE));
    upload.onabort = () => resolve(null);
    signal.addEventListener('abort', () => upload.abort());
    upload.send(file);
  });
}

/** A preview of a large text file's first lines. Null on any failure: the whole file's preview reports those. */
export async function previewFirstPart(file: File): Promise<Preview | null> {
  if (file.size < LARGE_FILE_BYTES || !TEXT_FILE.test(file.name)) return null;
  try {
    const bytes = new Uint8Array(await file.slice(0, FIRST_PART_BYTES).arrayBuffer());
    const preview = await requestJson<Preview>(`/api/preview?${new URLSearchParams({ name: file.name })}`, {
      method: 'POST',
      file: file.slice(0, bytes.lastIndexOf(LINE_FEED) + 1),
    });
    return preview.rows >= FEWEST_ROWS ? preview : null;
  } catch {
    return null;
  }
}

/** Reads a stored file. One that can never be a table is removed again, and the reason is thrown. */
export async function discardIfHopeless(id: string): Promise<void> {
  try {
    await preloadPreview(id);
  } catch (error) {
    // The dataset's page shows any other failure, beside the settings that may cure it.
    if (!(error instanceof RequestFailure && HOPELESS.includes(error.code ?? ''))) return;
    await request(`/api/datasets/${id}`, { method: 'DELETE' });
    throw error;
  }
}
