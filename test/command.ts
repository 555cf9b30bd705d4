import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { packageRoot } from '@/lib/core/package-root';

/** Runs the built `whichfit` in a temporary folder that holds `files`, until the test file ends. */
export function commandWith(files: Record<string, string>) {
  const cwd = mkdtempSync(join(tmpdir(), 'whichfit-command-'));
  afterAll(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const whichfit = (line: string) => {
    const program = [join(packageRoot(), 'bin/whichfit.js'), ...line.split(' ')];
    const { status, stdout, stderr } = spawnSync(process.execPath, program, { cwd, encoding: 'utf8' });
    const reports = line.includes('--json') ? stdout.split('\n').filter(Boolean) : [];
    return { status, stdout, stderr, reports: reports.map((report) => JSON.parse(report)) };
  };
  return Object.assign(whichfit, { folder: cwd });
}
