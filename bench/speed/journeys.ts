// The sections that time what a user of the web app waits for, by the clock.
import { LEARNERS } from '@/lib/learners/registry';
import type { DatasetReport } from '@/lib/server/views';
import { markdownTable } from '../support/markdown';
import { hasReference } from '../support/peers';
import { watchMemory } from './processes';
import {
  formatBytes,
  formatCount,
  formatSeconds,
  inTurn,
  median,
  repeat,
  timeLine,
  type Run,
  type Section,
} from './report';
import { analyse, timeRequest, withServer, type Journey, type Server } from './server';
import { generateTable } from './tables';

const SMALL = { rows: 1000, columns: 20, classes: 2 };
const PAGES = ['/', '/corpus', '/corpus/vehicle', '/algorithms', '/evidence', '/regression'];

/** Each turn is a different table, so that no cache can answer for it. */
function analyseSmall({ folder, seed }: Run, server: Server, turn: number, query?: string): Promise<Journey> {
  return analyse(server, generateTable(folder, SMALL, seed + turn), 'finished', query);
}

export function withWarmServer<Result>(
  run: Run,
  work: (server: Server, warmUp: Journey) => Promise<Result>,
): Promise<Result> {
  return withServer(run.folder, async (server) => {
    const warmUps = await repeat(4, (turn) => analyseSmall(run, server, 100 + turn));
    return work(server, warmUps[0]);
  });
}

export const isComplete = ({ report }: Journey) =>
  report.results?.every(({ status }) => status === 'done') ?? false;

/** A run in which an algorithm failed or timed out misses its target, however quick. */
function resultsLine(work: string, seconds: number, target: number, journeys: Journey[], memory?: string) {
  const line = timeLine(work, seconds, target, memory);
  return journeys.every(isComplete)
    ? line
    : { ...line, measured: `${line.measured}, not all finished`, met: false };
}

export function warm(run: Run): Promise<Section> {
  return withWarmServer(run, async (server) => {
    const { result, peakBytes } = await watchMemory(server.process, () =>
      repeat(7, (turn) => analyseSmall(run, server, turn)),
    );
    const [recommended, finished] = (['recommended', 'finished'] as const).map((stage) =>
      median(result.map((journey) => journey[stage])),
    );
    const onlyTwelve = `&algorithms=${LEARNERS.map(({ id }) => id).filter(hasReference)}`;
    const twelve = await repeat(7, (turn) => analyseSmall(run, server, 50 + turn, onlyTwelve));
    return {
      lines: [
        timeLine('Warm server, 1,000 x 20: upload to the first recommendation', recommended, 0.3),
        resultsLine(
          'Warm server, 1,000 x 20: upload to the twelve alone',
          median(twelve.map((each) => each.finished)),
          0.5,
          twelve,
        ),
        resultsLine(
          'Warm server, 1,000 x 20: upload to all results',
          finished,
          1.5,
          result,
          formatBytes(peakBytes),
        ),
      ],
    };
  });
}

export function wide(run: Run): Promise<Section> {
  const columns = run.rows(20_000);
  const table = generateTable(run.folder, { rows: 100, columns, classes: 2 }, run.seed);
  return withWarmServer(run, async (server) => {
    const { result, peakBytes } = await watchMemory(server.process, () =>
      analyse(server, table, 'recommended'),
    );
    return {
      lines: [
        timeLine(
          `100 x ${formatCount(columns)}: upload to the recommendation`,
          result.recommended,
          5,
          formatBytes(peakBytes),
        ),
      ],
    };
  });
}

export function pages(run: Run): Promise<Section> {
  const table = generateTable(run.folder, { rows: 100_000, columns: 30, classes: 4 }, run.seed);
  return withWarmServer(run, async (server, finished) => {
    const paths = [...PAGES, `/datasets/${finished.id}`];
    const visitAll = () =>
      inTurn(paths, async (path) => median(await repeat(5, () => timeRequest(server, path))));
    await visitAll();
    const idle = await visitAll();
    const { id } = await analyse(server, table, 'recommended');
    const busy = await visitAll();
    const { status }: DatasetReport = await (await server.request(`/api/datasets/${id}`)).json();
    if (status !== 'running') throw new Error(`The job was ${status} before the pages had been timed.`);
    const rows = paths.map((path, i) => [
      `\`${path.replace(finished.id, ':id')}\``,
      formatSeconds(idle[i]),
      formatSeconds(busy[i]),
    ]);
    return {
      lines: [
        timeLine('The slowest page, warm', Math.max(...idle), 0.2),
        timeLine('The slowest page, while a job runs', Math.max(...busy), 0.2),
      ],
      detail: markdownTable(['Page', 'Idle', 'While a job runs'], rows),
    };
  });
}
