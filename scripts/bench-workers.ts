// Usage: npm run bench:workers
// Times one analysis on a throwaway PostgreSQL, with two workers and then with one. Run it on idle cores.
import assert from 'node:assert/strict';
import { Client, generatedCsv } from '@/test/client';
import { Postgres } from '@/test/postgres';
import { startCluster } from './faults/cluster';
import { runScenarios } from './faults/scenario';

const table = generatedCsv(20_000, 30);

/** Seconds from the upload to the last result. */
async function timeAnalysis(api: Client): Promise<number> {
  const start = performance.now();
  let status = '';
  for await (const report of api.events(await api.upload(table))) status = report.status;
  assert.equal(status, 'done');
  return (performance.now() - start) / 1000;
}

async function secondWorker(): Promise<string> {
  const { webs, workers } = await startCluster(new Postgres(), { webs: 1, workers: 2 });
  const api = new Client(webs[0].url);
  await timeAnalysis(api);
  const two = await timeAnalysis(api);
  await workers[1].stop();
  const one = await timeAnalysis(api);
  return `20,000 x 30, --jobs 1: one worker ${one.toFixed(1)} s, two ${two.toFixed(1)} s, gain ${(one / two).toFixed(2)}x`;
}

await runScenarios({ 'second-worker': secondWorker }, []);
