import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryPlace } from '@/test/place';
import { openDatabase } from '../database';
import { claimDataFolder, POSTGRES_MAJOR } from './data-folder';

async function newFolder() {
  const place = await temporaryPlace('');
  onTestFinished(place.remove);
  return place.dataDir;
}

test('a folder has one holder at a time', async () => {
  const folder = await newFolder();
  const { release } = await claimDataFolder(folder);
  await expect(claimDataFolder(folder)).rejects.toThrow(/Another WhichFit is using/);
  await release();
  await (await claimDataFolder(folder)).release();
});

test.each([
  { version: '0.10.0', migrations: [] },
  { version: '0.0.1', migrations: ['9999_future'] },
])('a folder from a newer release is refused untouched: %j', async (marker) => {
  const folder = await newFolder();
  writeFileSync(join(folder, 'whichfit.json'), JSON.stringify(marker));
  await expect(claimDataFolder(folder)).rejects.toThrow(/newer WhichFit/);
  expect(readdirSync(folder)).toEqual(['whichfit.json']);
  expect(JSON.parse(readFileSync(join(folder, 'whichfit.json'), 'utf8'))).toEqual(marker);
});

test("another program's database is left alone", async () => {
  const folder = await newFolder();
  mkdirSync(join(folder, 'database'));
  await expect(claimDataFolder(folder)).rejects.toThrow(/not WhichFit's/);
  expect(readdirSync(folder)).toEqual(['database']);
});

function earlierFolder(folder, postgres) {
  mkdirSync(join(folder, 'database'));
  writeFileSync(join(folder, 'database/PG_VERSION'), `${postgres}\n`);
  const marker = '{"version":"0.0.1","migrations":[]}';
  writeFileSync(join(folder, 'whichfit.json'), marker);
  return () => expect(readFileSync(join(folder, 'whichfit.json'), 'utf8')).toBe(marker);
}

test.each([
  ['of another Postgres', 15, /Postgres 15.*left untouched/],
  ['that is damaged', POSTGRES_MAJOR, /could not be opened.*damaged/],
])('a database %s keeps the stamp of the release that can open it', async (_, postgres, message) => {
  const dataDir = await newFolder();
  const expectOldStamp = earlierFolder(dataDir, postgres);
  await expect(openDatabase({ dataDir })).rejects.toThrow(message);
  expectOldStamp();
});
