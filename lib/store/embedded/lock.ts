import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile, rm, unlink, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { InputError } from '@/lib/core/errors';

const STALE_MS = 10_000;

function inUse(folder: string): InputError {
  return new InputError(
    'data-folder-in-use',
    `Another WhichFit is using ${folder}. Stop it first, or choose another folder with --data-dir.`,
  );
}

/** Another app may be writing now, so even a clean stop could do harm. A throw would not do: Next catches those. */
function onCompromised(): never {
  console.error('whichfit: the lock on the data folder was lost, so the app has stopped. Start it again.');
  process.exit(1);
}

function beaconPath(token: string): string {
  return join(process.platform === 'win32' ? '\\\\.\\pipe' : tmpdir(), `whichfit-${token}.sock`);
}

/**
 * A lock file alone cannot tell a dead holder from one suspended with Ctrl-Z, so the holder also listens on
 * a socket. One that cannot be seen from here (another container, an earlier boot) is `unknown`.
 */
async function probeHolder(holderFile: string): Promise<'alive' | 'dead' | 'unknown'> {
  const token = await readFile(holderFile, 'utf8').catch(() => '');
  if (!/^[0-9a-f]+$/.test(token)) return 'unknown';
  const socket = connect(beaconPath(token));
  try {
    await once(socket, 'connect');
    return 'alive';
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ECONNREFUSED') return 'unknown';
    // Only one of two apps that start together can remove the socket, and so the lock.
    return await unlink(beaconPath(token)).then(
      () => 'dead' as const,
      () => 'unknown' as const,
    );
  } finally {
    socket.destroy();
  }
}

/** PGlite has no lock of its own, and two apps on one folder lose each other's commits. Returns the release. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const lockfilePath = join(folder, 'lock');
  const holderFile = join(folder, 'lock-holder');
  const holder = await probeHolder(holderFile);
  if (holder === 'alive') throw inUse(folder);
  if (holder === 'dead') await rm(lockfilePath, { recursive: true, force: true });

  const retries = { retries: STALE_MS / 500 + 4, factor: 1, minTimeout: 500 };
  const release = await lockfile
    .lock(folder, { lockfilePath, stale: STALE_MS, retries, onCompromised })
    .catch((error) => {
      throw error.code === 'ELOCKED' ? inUse(folder) : error;
    });
  const token = randomBytes(8).toString('hex');
  const beacon = createServer((socket) => socket.destroy()).unref();
  await once(beacon.listen(beaconPath(token)), 'listening');
  await writeFile(holderFile, token);
  return async () => {
    await rm(holderFile, { force: true });
    await release();
    beacon.close();
  };
}
