import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { InputError } from '@/lib/core/errors';

const entrySchema = z.object({
  id: z.string().regex(/^[\w-][\w.-]*$/),
  title: z.string(),
  family: z.string(),
  /** Its path inside a local copy of the corpus. */
  file: z.string(),
  url: z.url(),
  /** Of the bytes served at `url`. */
  sha256: z.string().length(64),
  origin: z.string().nullable(),
  licence: z.string().nullable(),
  target: z.string(),
  /** An empty name stands for a column with an empty header. */
  ignore: z.array(z.string()),
  missing: z.array(z.string()),
  /** A repeating subject identifier. */
  group: z.string().nullish(),
  tags: z.array(z.string()),
});

export type ManifestEntry = z.infer<typeof entrySchema>;

export async function readManifest(path: string): Promise<ManifestEntry[]> {
  const parsed = z.array(entrySchema).safeParse(JSON.parse(await readFile(path, 'utf8')));
  if (!parsed.success) throw new InputError('bad-manifest', `${path}: ${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
