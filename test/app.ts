// Runs the built app as a user would, for the browser tests and the fault, load and Postgres scripts.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const BIN = join(import.meta.dirname, '../bin/whichfit.js');

/** Where an app keeps its data. Without `databaseUrl` it uses the embedded database. */
export interface Place {
  dataDir: string;
  databaseUrl?: string;
}

export interface LaunchOptions {
  args?: string[];
  /** A program to run it under, such as strace. */
  wrapper?: string[];
  /** Gives it a process group of its own, as a terminal would. */
  ownGroup?: boolean;
  /** The program to run, in place of this checkout's. */
  bin?: string;
}

/** Polls until `check` gives something truthy. */
export async function waitFor<T>(
  what: string,
  check: () => T | Promise<T>,
  timeoutMs = 120_000,
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(50)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}

export class App {
  output = '';
  readonly child: ChildProcess;
  /** The exit status, or null after a signal. */
  readonly exited: Promise<number | null>;

  constructor(
    command: 'serve' | 'worker',
    { dataDir, databaseUrl = '' }: Place,
    options: LaunchOptions = {},
  ) {
    const { args = [], wrapper = [], ownGroup = false, bin = BIN } = options;
    const address = command === 'serve' ? ['--host', '127.0.0.1', '--port', '0'] : [];
    const [program, ...rest] = [
      ...wrapper,
      process.execPath,
      bin,
      command,
      '--data-dir',
      dataDir,
      ...address,
      ...args,
    ];
    this.child = spawn(program, rest, {
      env: { ...process.env, DATABASE_URL: databaseUrl },
      detached: ownGroup,
    });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream?.on('data', (text) => (this.output += text));
    const killOnExit = () => this.child.kill('SIGKILL');
    process.on('exit', killOnExit);
    this.exited = once(this.child, 'close').then(([status]) => {
      process.off('exit', killOnExit);
      return status;
    });
  }

  get pid(): number {
    return this.child.pid ?? NaN;
  }

  get running(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  get url(): string {
    return /is ready at (\S+)/.exec(this.output)?.[1].replace('0.0.0.0', '127.0.0.1') ?? '';
  }

  /** The structured log so far. */
  get log(): Record<string, unknown>[] {
    return (this.output.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));
  }

  async ready(): Promise<this> {
    await waitFor('the app to start', () => {
      if (!this.running) throw new Error(`The app stopped:\n${this.output}`);
      return /WhichFit (is|worker is) ready.*\n/.test(this.output);
    });
    return this;
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

/** Runs a command on a place's data, such as `backup`. Returns its output, or throws its message. */
export function runOn(
  { dataDir, databaseUrl = '' }: Place,
  args: string[],
  { input = '', bin = BIN } = {},
): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args, '--data-dir', dataDir], {
    env: { ...process.env, DATABASE_URL: databaseUrl },
    encoding: 'utf8',
    input,
  });
  if (status !== 0) throw new Error(stderr);
  return stdout.trim();
}

export function startApp(place: Place, options?: LaunchOptions): Promise<App> {
  return new App('serve', place, options).ready();
}
