import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import type { StoredFile } from '@/lib/store/datasets';

const MAX_IDLE_BYTES = 2 * 2 ** 30;
const IDLE_MS = 10 * 60_000;

/** A dataset's file or a model's. */
interface Original {
  id: string;
  bytes: number;
  read(): AsyncIterable<Uint8Array>;
}

interface Copy {
  path: string;
  bytes: number;
  users: number;
  ready: Promise<void>;
  expiry?: NodeJS.Timeout;
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Passes the bytes on, writing them to a file on the way. */
export async function* copyingTo(path: string, body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const file = await open(path, 'w', 0o600);
  try {
    for await (const bytes of body) {
      await file.writeFile(bytes);
      yield bytes;
    }
  } finally {
    await file.close();
  }
}

/** Returns the number of bytes written. */
export async function saveTo(path: string, body: AsyncIterable<Uint8Array>): Promise<number> {
  let size = 0;
  for await (const bytes of copyingTo(path, body)) size += bytes.length;
  return size;
}

/**
 * This process's temporary files. Job processes cannot reach the embedded database, so they read a stored
 * file from a copy here, which is kept while it is in use and for a short time after.
 */
export class Scratch {
  private readonly copies = new Map<string, Copy>();

  private constructor(
    private readonly folder: string,
    private readonly readStored: (file: StoredFile) => AsyncIterable<Uint8Array>,
  ) {}

  /** Also clears away the folders of dead processes: all of them where `alone` says that none can be alive. */
  static async open(dataDir: string, alone: boolean, readStored: Scratch['readStored']): Promise<Scratch> {
    const parent = join(dataDir, 'scratch');
    const folder = join(parent, `${process.pid}@${hostname()}`);
    for (const name of await readdir(parent).catch(() => [])) {
      // Anything named otherwise is not ours: --data-dir may be a folder with other uses.
      const [, pid, host] = /^(\d+)@(.*)$/.exec(name) ?? [];
      if (pid && (alone || (host === hostname() && !isRunning(Number(pid))))) {
        await rm(join(parent, name), { recursive: true, force: true });
      }
    }
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return new Scratch(folder, readStored);
  }

  newPath(): string {
    return join(this.folder, randomUUID());
  }

  /** Lends a path, and removes whatever is left there afterwards. */
  async withPath<Output>(work: (path: string) => Promise<Output>): Promise<Output> {
    const path = this.newPath();
    try {
      return await work(path);
    } finally {
      await rm(path, { force: true });
    }
  }

  /** Takes over a complete copy, such as the one written during the upload. */
  adopt(id: string, bytes: number, path: string): void {
    this.copies.set(id, { path, bytes, users: 0, ready: Promise.resolve() });
    this.rest(id);
  }

  withCopy<Output>(file: StoredFile, work: (path: string) => Promise<Output>): Promise<Output> {
    return this.withCopyOf(
      { id: file.datasetId, bytes: file.bytes, read: () => this.readStored(file) },
      work,
    );
  }

  async withCopyOf<Output>(file: Original, work: (path: string) => Promise<Output>): Promise<Output> {
    const copy = this.copies.get(file.id) ?? this.fetch(file);
    clearTimeout(copy.expiry);
    copy.users++;
    try {
      await copy.ready;
      return await work(copy.path);
    } finally {
      if (--copy.users === 0) this.rest(file.id);
    }
  }

  async forget(id: string): Promise<void> {
    const copy = this.copies.get(id);
    if (!copy) return;
    this.copies.delete(id);
    clearTimeout(copy.expiry);
    await rm(copy.path, { force: true }).catch(() => {});
  }

  async close(): Promise<void> {
    await rm(this.folder, { recursive: true, force: true });
  }

  private fetch(file: Original): Copy {
    const path = this.newPath();
    const ready = saveTo(path, file.read()).then(
      () => {},
      (error) => this.forget(file.id).then(() => Promise.reject(error)),
    );
    const copy = { path, bytes: file.bytes, users: 0, ready };
    this.copies.set(file.id, copy);
    return copy;
  }

  private rest(id: string): void {
    const copy = this.copies.get(id);
    if (!copy || copy.users > 0) return;
    clearTimeout(copy.expiry);
    copy.expiry = setTimeout(() => this.forget(id), IDLE_MS).unref();
    let idleBytes = 0;
    for (const [otherId, other] of [...this.copies].reverse()) {
      if (other.users > 0 || otherId === id) continue;
      idleBytes += other.bytes;
      if (idleBytes > MAX_IDLE_BYTES) void this.forget(otherId);
    }
  }
}
