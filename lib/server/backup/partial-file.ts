import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rename } from 'node:fs/promises';

const REMOVE_WHEN_INPUT_ENDS = `process.stdin.resume().on('close', () =>
  require('node:fs').rmSync(process.argv[1], { force: true }))`;

/**
 * Has `write` fill a file under another name, and gives it its own once it is whole. No handler runs after
 * `kill -9`, so a second process removes what is left: its input ends when this one does, however that happens.
 */
export async function withPartialFile(
  file: string,
  write: (partial: string) => Promise<void>,
): Promise<void> {
  const partial = `${file}.${process.pid}.partial`;
  const remover = spawn(process.execPath, ['--eval', REMOVE_WHEN_INPUT_ENDS, '--', partial], {
    // Out of the terminal's process group, which Ctrl-C ends as a whole.
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  const removed = once(remover, 'exit');
  try {
    await write(partial);
    await rename(partial, file);
  } finally {
    remover.stdin.end();
    await removed;
  }
}
