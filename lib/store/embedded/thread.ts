// The embedded database's thread: it opens PGlite and answers the Postgres protocol over its message port.
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { flush, flushPath } from './flush';
import type { ThreadRequest } from './link';

interface EmscriptenFiles {
  NODEFS: {
    stream_ops: { fsync?: (stream: { nfd: number }) => number };
    tryFSOperation(operation: () => number): number;
  };
}

/** PGlite's file system has no `fsync`, so without this a commit would never be flushed to disk. */
class DurableFiles extends NodeFS {
  override async init(...parameters: Parameters<NodeFS['init']>) {
    const { emscriptenOpts } = await super.init(...parameters);
    emscriptenOpts.preRun?.push((module) => {
      const { NODEFS } = module as unknown as EmscriptenFiles;
      NODEFS.stream_ops.fsync = (stream) =>
        NODEFS.tryFSOperation(() => {
          flush(stream.nfd);
          return 0;
        });
    });
    return { emscriptenOpts };
  }
}

const SETTINGS = ['wal_sync_method=fsync', 'max_wal_size=64MB', 'min_wal_size=32MB', 'shared_buffers=32MB'];

function open(folder: string) {
  return PGlite.create({
    fs: new DurableFiles(folder),
    startParams: [
      // -F turns fsync off, whatever the settings say.
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...SETTINGS.flatMap((setting) => ['-c', setting]),
    ],
  });
}

/** Made under another name, so that a crash cannot leave half a database where a whole one is expected. */
async function create(folder: string) {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  await (await open(draft)).close();
  for (const path of await readdir(draft, { recursive: true })) flushPath(join(draft, path));
  await rename(draft, folder);
  flushPath(dirname(folder));
}

const folder: string = workerData;
if (!existsSync(folder)) await create(folder);
const database = await open(folder);

async function answer(request: ThreadRequest) {
  if (request.kind === 'close') {
    await database.close();
    process.exit(0);
  }
  if (request.kind === 'connect') {
    // The one session outlives its clients, so the last one's transaction may still be open.
    if (database.isInTransaction()) await database.exec('rollback');
    return;
  }
  const replies: Buffer[] = [];
  const onRawData = (data: Uint8Array) => void replies.push(Buffer.from(data));
  try {
    for (const message of request.messages) await database.execProtocolRawStream(message, { onRawData });
  } finally {
    parentPort?.postMessage({ link: request.link, bytes: Buffer.concat(replies) });
  }
}

let turn = Promise.resolve();
parentPort?.on('message', (request: ThreadRequest) => {
  turn = turn.then(() => answer(request));
});
parentPort?.postMessage('ready');
