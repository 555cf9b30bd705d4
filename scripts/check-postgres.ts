// Usage: npm run check:postgres -- [SCENARIO...]
// Starts a real PostgreSQL, two web processes that run no jobs and two workers, and tests them together.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Postgres } from '@/test/postgres';
import { killedWorker, lostConnection, startCluster } from './faults/cluster';
import { sharedCorpusBuild } from './faults/corpus-build';
import { runScenarios } from './faults/scenario';

const postgres = new Postgres();

async function npx(args: string[], env: Record<string, string> = {}): Promise<void> {
  const child = spawn('npx', args, {
    stdio: 'inherit',
    env: { ...process.env, DATABASE_URL: postgres.url, ...env },
  });
  assert.deepEqual(await once(child, 'exit'), [0, null], `${args.join(' ')} failed`);
}

await runScenarios(
  {
    'store-and-queue': () => npx(['vitest', 'run', 'lib/store', 'lib/server/services']),
    'killed-worker': async () => killedWorker(await startCluster(postgres)),
    'lost-connection': async () => lostConnection(await startCluster(postgres), postgres),
    'corpus-build': async () => sharedCorpusBuild(await startCluster(postgres, { webs: 0 })),
    async browser() {
      const { webs } = await startCluster(postgres, { webs: 1 });
      await npx(['playwright', 'test'], { E2E_BASE_URL: webs[0].url });
    },
  },
  process.argv.slice(2),
);
