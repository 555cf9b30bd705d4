import { isNativeError } from 'node:util/types';
import { InputError } from '@/lib/core/errors';
import { packageRoot } from '@/lib/core/package-root';
import { loadShippedCorpus, shippedCorpusHash } from '@/lib/corpus/shipped';
import { handOver } from '@/lib/jobs/collection';
import { updateEntries } from '@/lib/jobs/own-corpus-jobs';
import { warmUp } from '@/lib/jobs/warm-up';
import { startWorkers } from '@/lib/jobs/workers';
import { syncCorpus } from '@/lib/store/corpus';
import { adviceOnAccounts, openAccess } from './accounts';
import { guardsFor } from './guards';
import { HttpServer } from './http-server';
import { Cleanup, openRuntime, type Runtime } from './runtime';
import { createServices } from './services';
import { provideServices } from './services/provider';
import { readSettings, type SettingOptions } from './settings';

/** Everything acknowledged is already on disk, so a stop that hangs can be cut short safely. */
const STOP_DEADLINE_MS = 8000;

/** Starts something and stops it on Ctrl-C or SIGTERM, or at once if it fails to start. */
async function launch(start: (cleanup: Cleanup) => Promise<void>): Promise<void> {
  const cleanup = new Cleanup();
  let stopping = false;
  const stop = async () => {
    // npm passes Ctrl-C on, so one press can arrive twice.
    if (stopping) return;
    stopping = true;
    setTimeout(() => process.exit(1), STOP_DEADLINE_MS);
    await cleanup.run();
    process.exit(0);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  try {
    await start(cleanup);
  } catch (error) {
    if (stopping) return;
    await cleanup.run();
    throw error;
  }
}

/** A cold process still works, so a failure here is only logged. */
async function warm({ database, engine, log }: Runtime): Promise<void> {
  await handOver(database)
    .then((corpus) => warmUp(engine, corpus))
    .catch((err) => log.warn({ err }, 'warm-up failed'));
}

/** From here on, the corpus is read only from the database. */
async function updateCorpus(runtime: Runtime): Promise<void> {
  await syncCorpus(runtime.database, shippedCorpusHash(), loadShippedCorpus);
  await updateEntries(runtime);
}

async function preparePages(http: HttpServer, host: string, dev: boolean) {
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { default: next } = await import('next');
  const app = next({
    dev,
    dir: packageRoot(),
    hostname: host,
    port: http.port,
    httpServer: http.server,
  });
  await app.prepare();
  return app;
}

/** The web app, with workers of its own unless `jobs` is 0. */
export function serve({ dev = false, ...options }: SettingOptions & { dev?: boolean }): Promise<void> {
  return launch(async (cleanup) => {
    const settings = readSettings(options);
    const http = new HttpServer();
    const address = await http.listen(settings);
    cleanup.add(() => http.close());

    const runtime = await openRuntime(settings, cleanup);
    await updateCorpus(runtime);
    const warming = dev ? undefined : warm(runtime);
    await runtime.changes.listenToOtherProcesses(runtime.queue);
    cleanup.add(() => runtime.changes.stop());
    const access = await openAccess(runtime.database, settings);
    provideServices(createServices(runtime, access));
    const app = await preparePages(http, settings.host, dev);
    await warming;
    await startWorkers(runtime, settings.jobs);
    const advice = await adviceOnAccounts(runtime.database, settings, address);

    // Next prints a failed page's error whole, and its message may quote a cell.
    if (!dev)
      console.error = (...values) => runtime.log.error({ err: values.find(isNativeError) }, 'a page failed');
    http.open(app.getRequestHandler(), guardsFor(settings, dev), runtime.log);
    // Again, so that requests stop before what they depend on.
    cleanup.add(() => http.close());
    runtime.log.info({ address, embedded: !settings.databaseUrl, jobs: settings.jobs }, 'ready');
    console.log(`WhichFit is ready at ${address}`);
    for (const line of advice) console.log(line);
    if (!settings.databaseUrl) console.log(`Your data is in ${settings.dataDir}. Press Ctrl-C to stop.`);
  });
}

/** A process that only takes jobs. */
export function work(options: SettingOptions): Promise<void> {
  return launch(async (cleanup) => {
    const settings = readSettings(options);
    if (!settings.databaseUrl) {
      throw new InputError(
        'bad-setting',
        'A worker needs DATABASE_URL. The embedded database serves one process, which runs its own jobs.',
      );
    }
    if (settings.jobs === 0) throw new InputError('bad-setting', 'A worker needs --jobs 1 or more.');
    const runtime = await openRuntime(settings, cleanup);
    await updateCorpus(runtime);
    await warm(runtime);
    await startWorkers(runtime, settings.jobs);
    runtime.log.info({ jobs: settings.jobs }, 'ready');
    console.log('WhichFit worker is ready');
  });
}
