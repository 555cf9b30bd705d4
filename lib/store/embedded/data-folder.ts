import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import manifest from '@/package.json';
import { InputError } from '@/lib/core/errors';
import { shippedMigrations } from '../migrate';
import { lockFolder } from './lock';

/** The Postgres inside PGlite. It cannot read the files of another major version. */
export const POSTGRES_MAJOR = '19';

/** Which release last opened a folder. It is a file because opening a database already changes it. */
interface Marker {
  version: string;
  migrations: string[];
}

async function refuseIfNewer(folder: string, markerFile: string, ours: Marker): Promise<void> {
  if (!existsSync(markerFile)) return;
  const theirs: Marker = JSON.parse(await readFile(markerFile, 'utf8'));
  const laterVersion = theirs.version.localeCompare(ours.version, 'en', { numeric: true }) > 0;
  if (laterVersion || theirs.migrations.some((name) => !ours.migrations.includes(name))) {
    throw new InputError(
      'newer-data',
      `${folder} was written by a newer WhichFit (${theirs.version}) and has been left untouched. ` +
        'Upgrade, or choose another folder with --data-dir.',
    );
  }
}

async function refuseOtherPostgres(folder: string): Promise<void> {
  const versionFile = join(folder, 'database/PG_VERSION');
  if (!existsSync(versionFile)) return;
  const major = (await readFile(versionFile, 'utf8')).trim();
  if (major === POSTGRES_MAJOR) return;
  throw new InputError(
    'other-postgres',
    `${folder} holds a database of Postgres ${major}, and this WhichFit has Postgres ${POSTGRES_MAJOR}. It has been ` +
      'left untouched. Back it up with the release that wrote it, and restore that backup into a new folder.',
  );
}

export interface Claim {
  /** Marks the folder as this release's, which earlier ones then refuse. For when its database has opened. */
  stamp(): Promise<void>;
  release(): Promise<void>;
}

/** Takes a data folder for this process alone. */
export async function claimDataFolder(folder: string): Promise<Claim> {
  const markerFile = join(folder, 'whichfit.json');
  const ours = { version: manifest.version, migrations: shippedMigrations().map(({ name }) => name) };
  await refuseIfNewer(folder, markerFile, ours);
  if (
    !existsSync(markerFile) &&
    ['database', 'database.new'].some((name) => existsSync(join(folder, name)))
  ) {
    throw new InputError(
      'foreign-data',
      `${folder} holds a "database" folder but no whichfit.json, so it is not WhichFit's. Choose another with --data-dir.`,
    );
  }
  await refuseOtherPostgres(folder);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const release = await lockFolder(folder);
  async function stamp() {
    await writeFile(`${markerFile}.new`, `${JSON.stringify(ours)}\n`, { flush: true });
    await rename(`${markerFile}.new`, markerFile);
  }
  // A first start that is cut short must not leave what looks like another program's database.
  if (!existsSync(markerFile)) await stamp();
  return { stamp, release };
}
