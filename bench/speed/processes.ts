// The processes that are timed: ours, the peers', and the command line.
import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { Tinypool } from 'tinypool';
import { packageRoot } from '@/lib/core/package-root';
import { onedalPython, PEERS_ENVIRONMENT, peersPython } from '../support/peers';
import type * as jobs from './thread';

const SAMPLE_MILLISECONDS = 500;
export const COMMAND = join(packageRoot(), 'bin/whichfit.js');

export interface Measured<Result> {
  result: Result;
  peakBytes: number;
}

export type Ours = <Name extends keyof typeof jobs>(
  name: Name,
  task: Parameters<(typeof jobs)[Name]>[0],
) => Promise<number[]>;
export type Peers = (job: 'crossValidate' | 'tune' | 'metaFeatures', request: object) => Promise<number[]>;

async function residentBytes(root: ChildProcess): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const all = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const tree = all.filter(([pid]) => pid === root.pid);
  for (const [parent] of tree) tree.push(...all.filter(([, parentPid]) => parentPid === parent));
  return 1024 * tree.reduce((total, [, , kilobytes]) => total + kilobytes, 0);
}

/** Samples the resident memory of a process and all its descendants while `work` runs. */
export async function watchMemory<Result>(
  root: ChildProcess,
  work: () => Promise<Result>,
): Promise<Measured<Result>> {
  const samples: Promise<number>[] = [];
  const timer = setInterval(() => samples.push(residentBytes(root)), SAMPLE_MILLISECONDS);
  try {
    const result = await work();
    return { result, peakBytes: Math.max(...(await Promise.all([...samples, residentBytes(root)]))) };
  } finally {
    clearInterval(timer);
  }
}

/** Runs jobs of thread.ts in one fresh process. */
export async function withOurs<Result>(work: (ours: Ours) => Promise<Result>): Promise<Measured<Result>> {
  const filename = new URL('thread.js', import.meta.url).href;
  const pool = new Tinypool({ filename, runtime: 'child_process', minThreads: 1, maxThreads: 1 });
  const ours: Ours = (name, task) => pool.run(task, { name });
  try {
    const result = await work(ours);
    return { result, peakBytes: (await ours('peakBytes', undefined))[0] };
  } finally {
    await pool.destroy();
  }
}

const PYTHONS = { 'peers.py': peersPython, 'intel.py': onedalPython };

/** Runs jobs of one of the peers' scripts in one fresh process. */
export async function withPeers<Result>(
  work: (peers: Peers) => Promise<Result>,
  script: keyof typeof PYTHONS = 'peers.py',
): Promise<Measured<Result>> {
  const python = spawn(PYTHONS[script](), [join(packageRoot(), 'bench/speed', script)], {
    env: PEERS_ENVIRONMENT,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await once(python, 'spawn');
  const answers = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  const peers: Peers = async (job, request) => {
    python.stdin.write(`${JSON.stringify({ job, ...request })}\n`);
    const { done, value } = await answers.next();
    if (done) throw new Error('The peers’ process ended early; its message is above.');
    return JSON.parse(value);
  };
  try {
    return await watchMemory(python, () => work(peers));
  } finally {
    python.stdin.end();
  }
}

/** Wall seconds of a whole `whichfit` process. */
export async function timeCommand(args: string[], quietly?: 'quietly'): Promise<Measured<number>> {
  const start = performance.now();
  const command = spawn(process.execPath, [COMMAND, ...args], {
    stdio: ['ignore', 'ignore', quietly ? 'ignore' : 'inherit'],
  });
  return watchMemory(command, async () => {
    const [status] = await once(command, 'exit');
    if (status !== 0) throw new Error(`whichfit ${args[0]} ended with status ${status}.`);
    return (performance.now() - start) / 1000;
  });
}
