// Always from the embedded database. With DATABASE_URL, as in check:postgres, it is restored to a server.
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { runOn, startApp } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { temporaryPlace } from '@/test/place';

const [EMAIL, PASSWORD] = ['ann@example.org', 'a long password'];
const WITH_ACCOUNTS = { args: ['--url', 'http://127.0.0.1'] };

test('a backup restores datasets, results, accounts and unfinished analyses, and destroys nothing', async () => {
  const [source, target] = [await temporaryPlace(''), await temporaryPlace()];
  const [file, other] = ['all.backup', 'other.backup'].map((name) => join(source.dataDir, name));
  let app;
  try {
    expect(() => runOn(source, ['backup', file])).toThrow('holds no data');
    runOn(source, ['account', 'add', EMAIL], { input: PASSWORD });
    app = await startApp(source, WITH_ACCOUNTS);
    let api = await new Client(app.url).signIn(EMAIL, PASSWORD);
    const { token } = await api.json('POST', '/api/tokens', '{"name":"script"}');
    const query = { name: 'tab\t"é"\u2028\\.csv', target: 'class', algorithms: 'decision-tree' };
    const done = await api.analyse(generatedCsv(80, 4), query);
    const details = `/api/analyses/${done.analysisId}/results/decision-tree`;
    const diagnostics = await api.json('GET', details);
    const unfinished = await api.upload(generatedCsv(30_000, 20), query);
    await app.stop();

    expect(runOn(source, ['backup', file])).toContain('datasets: 2, accounts: 1');
    expect(gunzipSync(readFileSync(file)).includes('\njobs\t')).toBe(true);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(() => runOn(source, ['backup', file])).toThrow('exists already');
    expect(() => runOn(source, ['restore', file])).toThrow('There is data here already');

    writeFileSync(
      other,
      gzipSync('{"format":"whichfit-backup","version":"9.0.0","migrations":["9999_later"]}\n'),
    );
    expect(() => runOn(target, ['restore', other])).toThrow('newer WhichFit (9.0.0)');
    expect(existsSync(join(target.dataDir, 'database'))).toBe(false);
    writeFileSync(other, readFileSync(file).subarray(0, -100));
    expect(() => runOn(target, ['restore', other])).toThrow('not a whole WhichFit backup');
    expect(runOn(target, ['restore', file])).toContain('datasets: 2, accounts: 1');

    app = await startApp(target, WITH_ACCOUNTS);
    api = new Client(app.url, api.headers);
    await expect(api.list()).rejects.toThrow('401');
    expect(await api.withToken(token).json('GET', details)).toEqual(diagnostics);
    api = await api.signIn(EMAIL, PASSWORD);
    expect(await api.report(done.id)).toEqual(done);
    expect(await api.finished(unfinished)).toMatchObject({ status: 'done', dataset: { rows: 30_000 } });
  } finally {
    await app?.stop();
    await Promise.all([source.remove(), target.remove()]);
  }
});
