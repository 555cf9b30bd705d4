import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** Ubuntu's `chromium-browser` may be a stub that only says how to install the snap, so each is tried. */
function works(path: string): boolean {
  return existsSync(path) && (process.platform === 'win32' || spawnSync(path, ['--version']).status === 0);
}

function installed(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find(works);
}

function installWith(command: string, timeout: number): string | undefined {
  console.log(`No browser was found. Trying: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit', timeout });
  return installed();
}

function installFromDebian(): string | undefined {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined;
  const install = 'DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium';
  return installWith(`apt-get update; ${install}`, 900_000);
}

/** The browser tests are never skipped: without a browser, they fail and say how to get one. */
export function findBrowser(): string {
  const chosen = process.env.E2E_BROWSER;
  if (chosen && !works(chosen))
    throw new Error(`E2E_BROWSER is ${chosen}, which is not a browser that runs.`);
  const path =
    chosen ||
    installed() ||
    installWith('npx playwright install --no-shell chromium', 300_000) ||
    installFromDebian();
  if (path) return path;
  throw new Error(
    'The browser tests need Chromium or Chrome. Install one ("sudo apt-get install chromium", or ' +
      '"npx playwright install --with-deps chromium"), or give its path in E2E_BROWSER.',
  );
}
