// better-auth is imported on demand, so that a start on loopback does not wait for it.
import type { Database } from '@/lib/store/database';
import { type Settings, usesAccounts } from '../settings';
import type { Access } from './access';

export async function openAccess(database: Database, settings: Settings): Promise<Access | undefined> {
  if (!usesAccounts(settings)) return undefined;
  const [{ Access }, { createAuth }] = await Promise.all([import('./access'), import('./auth')]);
  return new Access(await createAuth(database, settings), database);
}

/** What whoever starts the app should know about its accounts. */
export async function adviceOnAccounts(
  { prisma }: Database,
  settings: Settings,
  address: string,
): Promise<string[]> {
  const anyAccount = (await prisma.user.count()) > 0;
  if (!usesAccounts(settings))
    return anyAccount
      ? [`Datasets that belong to accounts are hidden. To sign in, add --url ${address}.`]
      : [];
  const stopFirst = settings.databaseUrl ? '' : 'stop the app and ';
  return [
    anyAccount
      ? 'Everyone has to sign in.'
      : `Nobody can sign in yet. To make the first account, ${stopFirst}run "whichfit account add EMAIL".`,
    ...(settings.url?.startsWith('https:')
      ? []
      : [
          'Passwords and data travel unencrypted. Put an HTTPS proxy in front, and give its address with --url.',
        ]),
  ];
}
