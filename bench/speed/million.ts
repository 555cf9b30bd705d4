// A million rows, by the clock and on all cores: the web app and the command line, beside pandas and LightGBM.
import { execFile } from 'node:child_process';
import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { isSameCandidate } from '@/lib/analysis/candidates';
import type { Report } from '@/lib/analysis/report';
import { packageRoot } from '@/lib/core/package-root';
import { formatPercent } from '@/lib/core/wording';
import { markdownTable } from '../support/markdown';
import { PEERS_ENVIRONMENT, peersPython } from '../support/peers';
import type { TableFile } from '../support/reference';
import { isComplete, withWarmServer } from './journeys';
import { timeCommand, watchMemory } from './processes';
import {
  formatBytes,
  formatCount,
  formatRatio,
  formatSeconds,
  timeLine,
  type Line,
  type Run,
  type Section,
} from './report';
import { analyse, timeRequest } from './server';
import { generateTable } from './tables';

const PREVIEW_BYTES = 512 * 1024;
const MOST_BYTES = 2e9;
const MOST_RATIO = 1.5;

async function runPeer({ file, target }: TableFile) {
  const start = performance.now();
  const script = join(packageRoot(), 'bench/speed/lightgbm_folds.py');
  const env = { ...PEERS_ENVIRONMENT, OMP_NUM_THREADS: undefined, OPENBLAS_NUM_THREADS: undefined };
  const { stdout } = await promisify(execFile)(peersPython(), [script, file, target], { env });
  return { seconds: (performance.now() - start) / 1000, accuracy: Number(stdout) };
}

function raceTable({ evaluation, results = [] }: Partial<Report>): string {
  const sizes = evaluation?.course?.sizes ?? [];
  const rows = results.flatMap((result) =>
    result.status === 'done' && result.learningCurve
      ? [
          [
            result.algorithm,
            ...sizes.map((_, round) => formatPercent(result.learningCurve?.[round]?.score)),
            formatSeconds(result.seconds),
          ],
        ]
      : [],
  );
  return markdownTable(['Algorithm', ...sizes.map(formatCount), 'Time'], rows);
}

export async function million(run: Run): Promise<Section> {
  const rows = run.rows(1_000_000);
  const name = `${formatCount(rows)} x 30`;
  const table = generateTable(run.folder, { rows, columns: 30, classes: 2 }, run.seed);
  const file = await openAsBlob(table.file);
  const peer = await runPeer(table);
  const command = await timeCommand(['benchmark', table.file, '--target', table.target]);
  const { preview, result, peakBytes } = await withWarmServer(run, async (server) => {
    const start = await file.slice(0, PREVIEW_BYTES).text();
    const body = start.slice(0, start.lastIndexOf('\n') + 1);
    return {
      preview: await timeRequest(server, `/api/preview?name=${table.id}.csv`, { method: 'POST', body }),
      ...(await watchMemory(server.process, () => analyse(server, table, 'finished'))),
    };
  });

  const overPeer = (work: string, seconds: number, bytes: number, isWhole = true): Line[] => [
    {
      work: `${name}: ${work}, over pandas and LightGBM's five folds`,
      measured: `${formatRatio(seconds / peer.seconds)} (${formatSeconds(seconds)} against ${formatSeconds(peer.seconds)})`,
      target: `at most ${MOST_RATIO}x`,
      met: isWhole && seconds <= MOST_RATIO * peer.seconds,
    },
    {
      work: 'The same: memory of all processes',
      measured: formatBytes(bytes),
      target: formatBytes(MOST_BYTES),
      met: bytes <= MOST_BYTES,
    },
  ];
  const { uploaded, report } = result;
  const { verdict, results } = report;
  const best = verdict && results?.find((each) => isSameCandidate(each, verdict.best));
  const accuracy = best?.status === 'done' ? best.accuracy : NaN;
  return {
    lines: [
      ...overPeer('start of the upload to all results', result.finished, peakBytes, isComplete(result)),
      ...overPeer('`whichfit benchmark`', command.result, command.peakBytes),
      {
        work: `${name}: the verdict's accuracy`,
        measured: formatPercent(accuracy, 2),
        target: `LightGBM's ${formatPercent(peer.accuracy, 2)}`,
        met: accuracy >= peer.accuracy,
      },
      timeLine(`${name} (${formatBytes(file.size)}): a first preview`, preview, 2),
      timeLine(`${name}: end of the upload to the recommendation`, result.recommended - uploaded, 20),
      timeLine(`${name}: end of the upload to a first measured verdict`, result.measured - uploaded, 10),
    ],
    detail: `The upload took ${formatSeconds(uploaded)}.\n\n${raceTable(report)}`,
  };
}
