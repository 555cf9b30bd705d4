// Usage: npm run check:postgres -- [SCENARIO...]
// Starts a real PostgreSQL, two web processes that run no jobs and two workers, and tests them together.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { Postgres } from '@/test/postgres';
import { type Cluster, killedWorker, lostConnection, startCluster } from './faults/cluster';
import { sharedCorpusBuild } from './faults/corpus-build';
import { lasting, runScenarios } from './faults/scenario';

const postgres = new Postgres();

async function npx(args: string[], env: Record<string, string> = {}): Promise<void> {
  const child = spawn('npx', args, {
    stdio: 'inherit',
    env: { ...process.env, DATABASE_URL: postgres.url, ...env },
  });
  assert.deepEqual(await once(child, 'exit'), [0, null], `${args.join(' ')} failed`);
}

/** These are about what a page draws, whichever database it came from. Any other, so any new one, runs here too. */
const PAGES_ONLY = [
  'algorithms',
  'corpus',
  'evidence',
  'guards',
  'home',
  'folds',
  'preview',
  'reading',
  'regression',
  'report',
  'results',
  'setup',
];

let started: Promise<Cluster> | undefined;
const cluster = () => (started ??= lasting(() => startCluster(postgres)));

async function runSpecs(isChosen: (name: string) => boolean): Promise<void> {
  const specs = readdirSync('e2e').filter(
    (name) => name.endsWith('.spec.ts') && isChosen(name.split('.')[0]),
  );
  // A folder of its own, since a run empties it, and `npm test` may be running too.
  await npx(
    ['playwright', 'test', '--output=.cache/postgres-results', ...specs.map((name) => `e2e/${name}`)],
    {
      E2E_BASE_URL: (await cluster()).webs[0].url,
    },
  );
}

await runScenarios(
  {
    'store-and-queue': () =>
      npx(['vitest', 'run', 'lib/store/store', 'lib/server/services', 'lib/server/backup']),
    'corpus-build': async () => sharedCorpusBuild(await cluster()),
    'killed-worker': async () => killedWorker(await cluster()),
    'lost-connection': async () => lostConnection(await cluster(), postgres),
    api: () => runSpecs((name) => name === 'api'),
    browser: () => runSpecs((name) => name !== 'api' && !PAGES_ONLY.includes(name)),
  },
  process.argv.slice(2),
);
