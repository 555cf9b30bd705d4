// The section that times saved and stored models, by the clock.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { batch } from './batch';
import { timeCommand } from './processes';
import { formatCount, inTurn, median, repeat, timeLine, type Line, type Run, type Section } from './report';
import { analyse, timeRequest, withServer } from './server';
import { generateTable } from './tables';

const SMALL = { rows: 1000, columns: 20, classes: 2 };
const STORED = ['best', 'blend', 'random-forest', 'svm'];

async function saved({ folder, seed }: Run): Promise<Line> {
  const [table, model] = [generateTable(folder, SMALL, seed), join(folder, 'saved.model')];
  await timeCommand(['train', table.file, '--out', model], 'quietly');
  const rows = generateTable(folder, { ...SMALL, rows: 100 }, seed).file;
  const runs = await repeat(7, () => timeCommand(['predict', '--model', model, rows], 'quietly'));
  const work = `\`predict --model\`, the winner of ${formatCount(SMALL.rows)} x 20 on 100 rows, whole process`;
  return timeLine(work, median(runs.map(({ result }) => result)), 0.3);
}

/** The models of two tables take turns, so that none is ever the one used last. */
function stored({ folder, seed }: Run): Promise<Line> {
  return withServer(folder, async (server) => {
    const tables = await repeat(2, async (turn) => {
      const table = generateTable(folder, SMALL, seed + turn);
      const { analysisId } = (await analyse(server, table, 'finished')).report;
      const { data } = Papa.parse<object>(readFileSync(table.file, 'utf8'), {
        header: true,
        dynamicTyping: true,
        preview: 1,
      });
      const body = JSON.stringify([{ ...data[0], [table.target]: undefined }]);
      return STORED.map((algorithm) => ({
        path: `/api/analyses/${analysisId}/results/${algorithm}/predict`,
        body,
      }));
    });
    const ask = ({ path, body }: { path: string; body: string }) =>
      timeRequest(server, path, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
    const requests = tables.flat();
    await repeat(20, () => inTurn(requests, ask));
    const rounds = await repeat(30, () => inTurn(requests, ask));
    const slowest = Math.max(...requests.map((_, index) => median(rounds.map((round) => round[index]))));
    return timeLine('One JSON row over HTTP, the slowest of eight stored models in turn', slowest, 0.01);
  });
}

export async function models(run: Run): Promise<Section> {
  const small = [await saved(run), await stored(run)];
  const { lines, detail } = await batch(run);
  return { lines: [...small, ...lines], detail };
}
