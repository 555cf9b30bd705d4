import { candidatesOf } from '@/lib/analysis/candidates';
import { drive, thisThread } from '@/lib/analysis/driver';
import { experimentOf, overviewOf, prepareAnalysis, readOptionsOf, workOf } from '@/lib/analysis/pipeline';
import { trainModel } from '@/lib/analysis/train';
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

export function runsOf(analysis, candidates = candidatesOf(analysis.options)) {
  return drive(workOf(analysis, candidates), thisThread(experimentOf(analysis)));
}

export function modelOf(analysis, algorithm, tuned = false) {
  return trainModel(analysis, { algorithm, tuned }, thisThread(experimentOf(analysis)));
}

export async function benchmark(csv, options = {}) {
  const analysis = await analyse(csv, options);
  const overview = overviewOf(analysis);
  const results = (await runsOf(analysis)).map(({ result }) => result);
  return { ...overview, results, verdict: concludeFrom(overview, results) };
}
