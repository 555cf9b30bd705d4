// Usage: npm run bench:server -- [small] [large] [workers]
// Times the built app from outside, on loopback and temporary folders. Run it on idle cores.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from '@/lib/core/statistics';
import type { App } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { temporaryPlace } from '@/test/place';
import { Postgres } from '@/test/postgres';
import { startCluster } from './faults/cluster';
import { afterwards, doneResults, runScenarios, serve } from './faults/scenario';

const secondsSince = (start: number) => (performance.now() - start) / 1000;
const show = (seconds: number) => `${seconds.toPrecision(3)} s`;
const percentile = (values: number[], share = 0.5) =>
  quantile(
    values.toSorted((a, b) => a - b),
    share,
  );

async function newApp(): Promise<App> {
  const place = await temporaryPlace();
  afterwards(place.remove);
  return serve(place);
}

/** Seconds from the first byte sent until the file is stored, the first and final recommendations, and the end. */
async function timeAnalysis(api: Client, csv: BodyInit) {
  const start = performance.now();
  const id = await api.upload(csv);
  const times = { stored: secondsSince(start), first: 0, final: 0, all: 0 };
  let done = 0;
  for await (const report of api.events(id)) {
    if (report.recommendation) times.first ||= secondsSince(start);
    if (report.recommendation?.recommender === 'trials') times.final ||= secondsSince(start);
    done = doneResults(report).length;
  }
  if (done !== 12) throw new Error(`Only ${done} algorithms finished.`);
  return { ...times, all: secondsSince(start) };
}

async function small(): Promise<string> {
  const api = new Client((await newApp()).url);
  const runs = [];
  for (let seed = 0; seed < 10; seed++) runs.push(await timeAnalysis(api, generatedCsv(1000, 20, seed)));
  const [cold, ...warm] = runs;
  const both = (key: keyof typeof cold) =>
    `${show(percentile(warm.map((run) => run[key])))} (${show(cold[key])})`;
  return `1,000 x 20, median of 9 (the first upload): stored ${both('stored')}, first recommendation ${both('first')}, final ${both('final')}, all results ${both('all')}`;
}

/** The resident megabytes of an app and its job processes. */
function residentMb({ pid }: App): number {
  const children = `/proc/${pid}/task/${pid}/children`;
  const pids = [pid, ...(existsSync(children) ? (readFileSync(children, 'utf8').match(/\d+/g) ?? []) : [])];
  const sizes =
    execFileSync('ps', ['-o', 'rss=', '-p', pids.join()], { encoding: 'utf8' }).match(/\d+/g) ?? [];
  return sizes.reduce((total, kilobytes) => total + Number(kilobytes) / 1024, 0);
}

async function large(): Promise<string> {
  const csv = Buffer.from(generatedCsv(1_000_000, 30));
  const app = await newApp();
  const api = new Client(app.url);
  await (await api.send('GET', '/')).text();
  let [peakMb, over] = [0, false];
  const pageSeconds: number[] = [];
  const watching = (async () => {
    for (; !over; await sleep(500)) {
      peakMb = Math.max(peakMb, residentMb(app));
      const start = performance.now();
      await (await api.send('GET', '/')).text();
      pageSeconds.push(secondsSince(start));
    }
  })();
  const { stored, first, final, all } = await timeAnalysis(api, csv).finally(() => (over = true));
  await watching;
  return [
    `1,000,000 x 30 (${Math.round(csv.length / 1e6)} MB): upload ${show(stored)}`,
    `then first recommendation ${show(first - stored)}, final ${show(final - stored)}, all results ${show(all - stored)}`,
    `peak memory ${Math.round(peakMb)} MB`,
    `the home page meanwhile: median ${show(percentile(pageSeconds))}, p95 ${show(percentile(pageSeconds, 0.95))}`,
  ].join('; ');
}

async function workers(): Promise<string> {
  const csv = generatedCsv(20_000, 30);
  const cluster = await startCluster(new Postgres(), { webs: 1, workers: 2 });
  const api = new Client(cluster.webs[0].url);
  await timeAnalysis(api, csv);
  const two = (await timeAnalysis(api, csv)).all;
  await cluster.workers[1].stop();
  const one = (await timeAnalysis(api, csv)).all;
  return `20,000 x 30, workers with --jobs 1: one ${show(one)}, two ${show(two)}, gain ${(one / two).toFixed(2)}x`;
}

await runScenarios({ small, large, workers }, process.argv.slice(2));
