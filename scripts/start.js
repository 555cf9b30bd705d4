// `npm start` and `npm run dev`: builds what is out of date, then becomes `whichfit serve`.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const steps = process.argv.includes('--dev') ? ['install', 'kernels', 'prisma', 'bundle'] : [];
const build = spawnSync(process.execPath, [join(import.meta.dirname, 'build.js'), ...steps], {
  stdio: 'inherit',
});
if (build.status !== 0) process.exit(1);

// npm passes SIGTERM to the shell that runs this script, and Debian's dies without passing it on.
const parent = process.ppid;
setInterval(() => process.ppid === parent || process.kill(process.pid, 'SIGTERM'), 500).unref();

process.argv.splice(2, 0, 'serve');
await import('../bin/whichfit.js');
