import { expect, test } from 'vitest';
import { readSettings } from './settings';

test('the defaults are loopback and the embedded database', () => {
  const settings = readSettings({}, { DATABASE_URL: '' });
  expect([settings.host, settings.port, settings.databaseUrl]).toEqual(['127.0.0.1', 3000, undefined]);
});

test('an option wins over its variable', () => {
  expect(readSettings({ port: '81' }, { PORT: '80', WHICHFIT_JOBS: '3' })).toMatchObject({
    port: 81,
    jobs: 3,
  });
});

test('a bad value is named as it was given, and never repeated', () => {
  expect(() => readSettings({ jobMemory: 'lots' }, {})).toThrow(/^--job-memory must be a whole number/);
  expect(() => readSettings({}, { PORT: '70000' })).toThrow('PORT must be a whole number from 0 to 65535.');
  expect(() => readSettings({}, { DATABASE_URL: 'mysql://me:hunter2@db' })).toThrow(
    /^DATABASE_URL(?!.*hunter2)/,
  );
  expect(() => readSettings({ jobs: '0' }, {})).toThrow(/no analysis would ever run/);
});
