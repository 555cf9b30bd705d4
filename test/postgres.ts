// A throwaway PostgreSQL server from the machine's own binaries. It listens only on a socket in its private folder.
import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function findBinaries(): string {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folders = [
    ...(process.env.PATH?.split(delimiter) ?? []),
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  ];
  const found = folders.find((folder) => existsSync(join(folder, 'initdb')));
  if (!found) throw new Error('This needs the PostgreSQL server programs: sudo apt-get install postgresql');
  return found;
}

/** Postgres refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
  return { uid, gid };
}

export class Postgres {
  private readonly binaries = findBinaries();
  private readonly user = unprivilegedUser();
  private readonly folder = mkdtempSync(join(tmpdir(), 'whichfit-postgres-'));
  private readonly data = join(this.folder, 'data');
  readonly url = `postgres://postgres@localhost:5432/postgres?host=${this.folder}`;

  /** Makes and starts it. It is removed when this process exits. */
  constructor() {
    if (this.user) chownSync(this.folder, this.user.uid, this.user.gid);
    process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));
    process.on('exit', () => {
      if (existsSync(join(this.data, 'postmaster.pid'))) this.crash();
      rmSync(this.folder, { recursive: true, force: true });
    });
    this.run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
    this.start();
  }

  start(): void {
    this.run(
      'pg_ctl',
      'start',
      '--log',
      join(this.folder, 'log'),
      '-o',
      `-p 5432 -k ${this.folder} -c listen_addresses=`,
    );
  }

  /** Stops at once, dropping every connection. */
  crash(): void {
    this.run('pg_ctl', 'stop', '--mode=immediate');
  }

  private run(program: string, ...args: string[]): void {
    execFileSync(join(this.binaries, program), [...args, '-D', this.data], {
      ...this.user,
      cwd: this.folder,
      stdio: 'pipe',
    });
  }
}
