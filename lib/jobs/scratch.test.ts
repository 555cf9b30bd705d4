import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryPlace } from '@/test/place';
import { Scratch } from './scratch';

async function newFolder() {
  const place = await temporaryPlace('');
  onTestFinished(place.remove);
  return place.dataDir;
}

test("only dead processes' folders are cleared away", async () => {
  const dataDir = await newFolder();
  const [dead, alive, own] = [2 ** 30, process.ppid, process.pid].map((pid) => `${pid}@${hostname()}`);
  for (const name of [dead, alive, '7@elsewhere', 'notes'])
    mkdirSync(join(dataDir, 'scratch', name), { recursive: true });
  const left = () => new Set(readdirSync(join(dataDir, 'scratch')));
  await Scratch.open(dataDir, false, null);
  expect(left()).toEqual(new Set([own, alive, '7@elsewhere', 'notes']));
  await Scratch.open(dataDir, true, null);
  expect(left()).toEqual(new Set([own, 'notes']));
});

test('a file is fetched once for all its users, and again after a failure', async () => {
  let fetches = 0;
  const scratch = await Scratch.open(await newFolder(), true, async function* () {
    yield Buffer.from('a,');
    if (++fetches === 1) throw new Error('outage');
    yield Buffer.from('b');
  });
  const file = { datasetId: 'one', fileName: 'a.csv', bytes: 3 };
  const use = () => scratch.withCopy(file, async (path) => ({ path, text: readFileSync(path, 'utf8') }));
  await expect(use()).rejects.toThrow('outage');
  const [first, second] = await Promise.all([use(), use()]);
  expect([first.text, second.text, fetches]).toEqual(['a,b', 'a,b', 2]);
  await scratch.forget('one');
  expect(existsSync(first.path)).toBe(false);
});
