// The sections that need neither a peer nor a server.
import { statSync } from 'node:fs';
import { markdownTable } from '../support/markdown';
import type { TableFile } from '../support/reference';
import { generateLedger } from './ledger';
import { timeCommand, withOurs, type Ours } from './processes';
import {
  formatBytes,
  formatCount,
  formatRatio,
  formatSeconds,
  inTurn,
  median,
  ratioLine,
  repeat,
  timeLine,
  type Line,
  type Run,
  type Section,
} from './report';
import { generateTable, generateWorkload, type Workload } from './tables';

const MOST_READING_RATIO = { plain: 1.3, ledger: 2 };
/** Every test row meets every training row, or every support vector; PART's rules grow with noisy rows, and each costs a tree. */
const QUADRATIC = ['ibk', 'kernel-density', 'knn', 'svm', 'part'];
/** Ten times the rows, with room for a sort's logarithm, deeper trees and the processor's caches. */
const MOST_GROWTH = { linear: 25, quadratic: 150, memory: 10 };

export async function cores({ folder, seed, rows }: Run): Promise<Section> {
  const size = rows(20_000);
  const { file } = generateTable(folder, { rows: size, columns: 20, classes: 2 }, seed);
  const [one, two] = await inTurn(['1', '2'], (threads) =>
    timeCommand(['benchmark', file, '--json', '--threads', threads]),
  );
  const memory = `${formatBytes(two.peakBytes)} against ${formatBytes(one.peakBytes)}`;
  return {
    lines: [
      ratioLine(`Two cores against one, ${formatCount(size)} x 20`, two.result, one.result, 1.7, memory),
    ],
  };
}

async function readingLine(what: string, table: TableFile, most: number): Promise<Line> {
  const [ours, floor] = await inTurn(['read', 'parseOnly'] as const, async (job) => {
    const tries = await repeat(2, () => withOurs((side) => side(job, { table })));
    return { seconds: Math.min(...tries.map(({ result }) => result[0])), peakBytes: tries[0].peakBytes };
  });
  const ratio = ours.seconds / floor.seconds;
  return {
    work: `Reading a ${formatBytes(statSync(table.file).size)} ${what}, over papaparse plus \`Number()\``,
    measured: `${formatRatio(ratio)} (${formatSeconds(ours.seconds)} against ${formatSeconds(floor.seconds)})`,
    target: `at most ${most}x`,
    met: ratio <= most,
    memory: formatBytes(ours.peakBytes),
  };
}

export async function reading({ folder, seed, rows }: Run): Promise<Section> {
  const plain = generateTable(folder, { rows: rows(485_000), columns: 30, classes: 2 }, seed);
  const ledger = generateLedger(folder, rows(860_000), seed);
  return {
    lines: [
      await readingLine('CSV', plain, MOST_READING_RATIO.plain),
      await readingLine('CSV of ids, currencies and timestamps', ledger, MOST_READING_RATIO.ledger),
    ],
  };
}

export async function describe({ folder, seed }: Run): Promise<Section> {
  const { file } = generateTable(folder, { rows: 1000, columns: 20, classes: 2 }, seed);
  const runs = await repeat(7, () => timeCommand(['describe', file]));
  return {
    lines: [
      timeLine(
        '`whichfit describe`, 1,000 x 20, whole process',
        median(runs.map(({ result }) => result)),
        0.4,
      ),
    ],
  };
}

/** Each job at two sizes, on all rows, in a fresh process that has first been warmed up on the smaller. */
export async function growth({ folder, seed, rows, algorithms }: Run): Promise<Section> {
  const sizes = [rows(4000), 10 * rows(4000)];
  const [small, large] = sizes.map((size) =>
    generateWorkload(folder, { rows: size, columns: 20, classes: 2 }, seed),
  );
  const jobs: { name: string; run(side: Ours, workload: Workload): Promise<number[]> }[] = [
    { name: 'reading', run: (side, workload) => side('read', workload) },
    { name: 'meta-features', run: (side, workload) => side('metaFeatures', workload) },
    ...algorithms.map((id) => ({
      name: id,
      run: (side: Ours, workload: Workload) =>
        side('learn', { ...workload, algorithms: [id], firstFoldOnly: true }),
    })),
  ];
  const results = await inTurn(jobs, async ({ name, run }) => {
    const { result, peakBytes } = await withOurs(async (side) => {
      const [smallPeak] = await run(side, small).then(() => side('peakBytes', undefined));
      const smallSeconds = median((await repeat(3, () => run(side, small))).flat());
      return { smallPeak, smallSeconds, largeSeconds: (await run(side, large))[0] };
    });
    const { smallPeak, smallSeconds, largeSeconds } = result;
    const most = QUADRATIC.includes(name) ? MOST_GROWTH.quadratic : MOST_GROWTH.linear;
    const ratio = largeSeconds / smallSeconds;
    const times = [formatSeconds(smallSeconds), formatSeconds(largeSeconds), formatRatio(ratio), `${most}x`];
    return {
      name,
      met: ratio <= most && peakBytes / smallPeak <= MOST_GROWTH.memory,
      cells: [name, ...times, `${formatBytes(smallPeak)} to ${formatBytes(peakBytes)}`],
    };
  });
  const over = results.filter(({ met }) => !met).map(({ name }) => name);
  const line = {
    work: 'Growth at ten times the rows',
    measured: over.length
      ? `over the limit: ${over.join(', ')}`
      : `all ${results.length} jobs within their limits`,
    target: 'as the job needs',
    met: over.length === 0,
  };
  const head = ['Job', ...sizes.map((size) => `${formatCount(size)} rows`), 'Growth', 'Limit', 'Peak memory'];
  return {
    lines: [line],
    detail: markdownTable(
      head,
      results.map(({ cells }) => cells),
    ),
  };
}
