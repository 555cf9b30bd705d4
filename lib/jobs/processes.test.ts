import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { expect, onTestFinished, test } from 'vitest';
import { JobProcess, ProcessLost, TimedOut } from './processes';

const input = { file: { path: 'public/samples/penguins.csv', fileName: 'a.csv', bytes: 1 }, options: {} };

/** A job process whose first child gets this signal before it has loaded anything. */
function struckAtStart(signal) {
  const strike = ({ process: child }) => {
    unsubscribe('child_process', strike);
    child.once('spawn', () => child.kill(signal));
  };
  subscribe('child_process', strike);
  const job = new JobProcess(512, 'large', false);
  onTestFinished(() => job.stop());
  return job;
}

test('a call fails when its process is killed as it starts, and the next has a new one', async () => {
  const job = struckAtStart('SIGKILL');
  await expect(job.call('preview', input)).rejects.toThrow(ProcessLost);
  expect((await job.call('preview', input)).rows).toBe(344);
}, 20_000);

test('a call to a frozen process ends at its limit, and the next has a new one', async () => {
  const job = struckAtStart('SIGSTOP');
  await expect(job.call('preview', input, undefined, 0.1)).rejects.toThrow(TimedOut);
  expect((await job.call('preview', input)).rows).toBe(344);
}, 20_000);
