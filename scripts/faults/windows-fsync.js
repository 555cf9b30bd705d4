// Loaded before the app, this answers as Windows does: EPERM for the flush of a folder, or of anything else that is
// not open for writing. It notes each refusal in the file that REFUSALS names.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { fsyncSync } = fs;
fs.fsyncSync = (descriptor) => {
  const [, flags] = /flags:\s*(\d+)/.exec(fs.readFileSync(`/proc/self/fdinfo/${descriptor}`, 'utf8'));
  if (parseInt(flags, 8) & (fs.constants.O_WRONLY | fs.constants.O_RDWR)) return fsyncSync(descriptor);
  fs.appendFileSync(process.env.REFUSALS, '.');
  throw Object.assign(new Error('EPERM: operation not permitted, fsync'), { code: 'EPERM' });
};
syncBuiltinESMExports();
