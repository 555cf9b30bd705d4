// A saved model on a million new rows, from CSV to CSV, by the clock.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, createReadStream, createWriteStream, openAsBlob, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';
import { packageRoot } from '@/lib/core/package-root';
import { markdownTable } from '../support/markdown';
import { PEERS_ENVIRONMENT, peersPython } from '../support/peers';
import { COMMAND, timeCommand, watchMemory, type Measured } from './processes';
import { formatBytes, formatCount, formatSeconds, ratioLine, type Run, type Section } from './report';
import { withServer } from './server';
import { generateTable } from './tables';

const TRAINING_ROWS = 20_000;
const LEAST_RATIO = 2;
const SCRIPT = join(packageRoot(), 'bench/speed/predict.py');
/** Both sides may use every core. */
const ENVIRONMENT = { ...PEERS_ENVIRONMENT, OMP_NUM_THREADS: undefined };

/** The table's first rows to learn from, and the others without their class. */
async function divide(folder: string, table: string, trainingRows: number) {
  const [training, fresh] = [join(folder, 'training.csv'), join(folder, 'new-rows.csv')];
  const first: string[] = [];
  async function* others() {
    for await (const line of createInterface({ input: createReadStream(table) })) {
      const isTraining = first.length <= trainingRows;
      if (first.length === 0 || !isTraining) yield `${line.slice(0, line.lastIndexOf(','))}\n`;
      if (isTraining) first.push(`${line}\n`);
    }
  }
  await pipeline(others(), createWriteStream(fresh));
  writeFileSync(training, first.join(''));
  return { training, fresh };
}

async function timeToFile(program: string, args: string[], file: string): Promise<Measured<number>> {
  const output = openSync(file, 'w');
  const start = performance.now();
  const child = spawn(program, args, { env: ENVIRONMENT, stdio: ['ignore', output, 'ignore'] });
  closeSync(output);
  return watchMemory(child, async () => {
    const [status] = await once(child, 'exit');
    if (status !== 0) throw new Error(`${args.join(' ')} ended with status ${status}.`);
    return (performance.now() - start) / 1000;
  });
}

/** From the start of the upload to the end of the download. */
function timeOverHttp(folder: string, model: string, fresh: string, file: string): Promise<Measured<number>> {
  return withServer(folder, async (server) => {
    const post = async (path: string, body: string) =>
      server.request(path, { method: 'POST', body: await openAsBlob(body) });
    const { id } = await (await post('/api/models', model)).json();
    return watchMemory(server.process, async () => {
      const start = performance.now();
      const { body } = await post(`/api/models/${id}/predict`, fresh);
      await pipeline(Readable.fromWeb(body as ReadableStream), createWriteStream(file));
      return (performance.now() - start) / 1000;
    });
  });
}

export async function batch({ folder, seed, rows }: Run): Promise<Section> {
  const python = peersPython();
  const [size, trainingRows] = [rows(1_000_000), rows(TRAINING_ROWS)];
  const table = generateTable(folder, { rows: size + trainingRows, columns: 30, classes: 2 }, seed);
  const { training, fresh } = await divide(folder, table.file, trainingRows);
  const [boosting, blend, theirs, output] = ['boosting.model', 'blend.model', 'peer.model', 'output.csv'].map(
    (name) => join(folder, name),
  );
  await timeCommand(['train', training, '--algorithm', 'gradient-boosting', '--out', boosting], 'quietly');
  await timeCommand(['train', training, '--algorithm', 'blend', '--out', blend], 'quietly');
  execFileSync(python, [SCRIPT, 'train', training, table.target, theirs], { env: ENVIRONMENT });

  const command = (model: string) =>
    timeToFile(process.execPath, [COMMAND, 'predict', '--model', model, fresh], output);
  const ours = await command(boosting);
  const peer = await timeToFile(python, [SCRIPT, 'predict', theirs, fresh], output);
  const ways = Object.entries({
    'Boosting, `predict --model`': ours,
    'Boosting, pandas and LightGBM': peer,
    'Boosting, over HTTP': await timeOverHttp(folder, boosting, fresh, output),
    'The blend, `predict --model`': await command(blend),
  });
  const work = `A saved boosting model on ${formatCount(size)} new rows, CSV to CSV, against pandas and LightGBM`;
  const memory = `${formatBytes(ours.peakBytes)} against ${formatBytes(peer.peakBytes)}`;
  return {
    lines: [ratioLine(work, ours.result, peer.result, LEAST_RATIO, memory)],
    detail: markdownTable(
      [`${formatCount(size)} x 30, CSV to CSV`, 'Time', 'Peak memory'],
      ways.map(([way, { result, peakBytes }]) => [way, formatSeconds(result), formatBytes(peakBytes)]),
    ),
  };
}
