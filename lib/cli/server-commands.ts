import { type Command, Option } from 'commander';

// The launcher is imported on demand, so that the file commands never load the server.
const launcher = () => import('@/lib/server/launch');

function withProcessOptions(command: Command): Command {
  return command
    .option('--data-dir <folder>', 'where the embedded database and temporary files go')
    .option('--jobs <count>', 'how many jobs of each size run at once (default: the cores, up to 8)')
    .option('--job-memory <MB>', "the most memory that one job may use (default: half the machine's)")
    .option('--log-level <level>', 'debug, info, warn, error or silent (default: info)');
}

export function addServerCommands(program: Command): void {
  const serve = program
    .command('serve')
    .description(
      'Start the web app. DATABASE_URL selects a Postgres server in place of the embedded database.',
    )
    .option('--port <port>', 'the port to listen on (default: 3000)')
    .option(
      '--host <address>',
      'the address to listen on; any but loopback turns on accounts (default: 127.0.0.1)',
    )
    .option('--url <url>', 'the address that people use, behind a proxy; turns on accounts')
    .option('--proxies <list>', 'the proxies whose X-Forwarded-For is believed, as addresses or ranges')
    .option('--allow-uids <list>', 'other logins of this machine that may use the app without accounts');
  withProcessOptions(serve)
    .option('--queue-limit <count>', 'how many analyses may be unfinished at once (default: 200)')
    .addOption(new Option('--dev', 'reload edited pages').hideHelp())
    .action(async (options) => (await launcher()).serve(options));

  const worker = program
    .command('worker')
    .description('Run analyses and corpus builds from the queue at DATABASE_URL.');
  withProcessOptions(worker).action(async (options) => (await launcher()).work(options));
}
