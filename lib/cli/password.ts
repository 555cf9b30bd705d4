import { createInterface } from 'node:readline';
import { InputError } from '@/lib/core/errors';

/** Asks twice at a terminal, or else takes the first line of standard input. An option would show in `ps`. */
export async function askPassword(): Promise<string> {
  const terminal = Boolean(process.stdin.isTTY);
  // Without an output, nothing that is typed is shown.
  const reader = createInterface({ input: process.stdin, terminal, historySize: 0 });
  reader.on('SIGINT', () => reader.close());
  const lines = reader[Symbol.asyncIterator]();
  const ask = async (prompt: string): Promise<string> => {
    if (terminal) process.stderr.write(prompt);
    const { done, value } = await lines.next();
    if (terminal) process.stderr.write('\n');
    if (done) throw new InputError('bad-password', 'No password was given, so nothing was changed.');
    return value;
  };
  try {
    const password = await ask('Password: ');
    if (terminal && password !== (await ask('The same again: ')))
      throw new InputError('bad-password', 'The two passwords differ, so nothing was changed.');
    return password;
  } finally {
    reader.close();
  }
}
