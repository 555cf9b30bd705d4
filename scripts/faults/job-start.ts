import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, generatedCsv } from '@/test/client';
import { QUICK, serve, usedPlace } from './scenario';

/** Large enough for the lane whose processes start on demand. */
const TABLE = generatedCsv(40_000, 10);

function childrenOf(parent: number): number[] {
  const isChild = (pid: number) => {
    try {
      return readFileSync(`/proc/${pid}/status`, 'utf8').includes(`\nPPid:\t${parent}\n`);
    } catch {
      return false;
    }
  };
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid > 0 && isChild(pid));
}

/** Kills the app's next job processes as they appear, long before they have loaded. */
async function killNewChildren(parent: number, count: number): Promise<void> {
  const seen = new Set(childrenOf(parent));
  for (const deadline = Date.now() + 120_000; count > 0; await sleep(2)) {
    assert(Date.now() < deadline, 'no further job process was started');
    const pid = childrenOf(parent).find((child) => !seen.has(child));
    if (!pid) continue;
    process.kill(pid, 'SIGKILL');
    seen.add(pid);
    count--;
  }
}

export async function killedJobStart(): Promise<void> {
  const app = await serve(await usedPlace(), { args: ['--jobs', '1'] });
  const api = new Client(app.url);
  async function statusAfter(kills: number) {
    const [, id] = await Promise.all([killNewChildren(app.pid, kills), api.upload(TABLE, QUICK)]);
    return (await api.finished(id)).status;
  }
  // A job is tried twice. The lane has one worker, so the second analysis also shows that it is free again.
  assert.deepEqual([await statusAfter(2), await statusAfter(1)], ['failed', 'done']);
}
