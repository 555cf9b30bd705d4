import {
  candidatesOf,
  overviewOf,
  prepareAnalysis,
  readOptionsOf,
  runCandidate,
} from '@/lib/analysis/pipeline';
import { concludeFrom } from '@/lib/analysis/verdict';
import { createRandom } from '@/lib/core/random';
import { readTable } from '@/lib/read';
import { bytesSource } from '@/lib/read/source';
import { toCsv } from '@/lib/table/write-csv';

/** A CSV of `count` rows, each an object made from a seeded random source and its row number. */
export function csvOf(count, makeRow, seed = 1) {
  const random = createRandom(seed);
  const rows = Array.from({ length: count }, (_, row) => makeRow(random, row));
  return toCsv([Object.keys(rows[0]), ...rows.map(Object.values)]);
}

export async function analyse(csv, options = {}) {
  return prepareAnalysis(
    await readTable(bytesSource('table.csv', Buffer.from(csv)), readOptionsOf(options)),
    options,
  );
}

export async function benchmark(csv, options = {}) {
  const analysis = await analyse(csv, options);
  const overview = overviewOf(analysis);
  const results = candidatesOf(options).map((candidate) => runCandidate(analysis, candidate).result);
  return { ...overview, results, verdict: concludeFrom(overview, results) };
}
