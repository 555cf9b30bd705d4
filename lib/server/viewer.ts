import type { Client, OwnerId } from '@/lib/store/database';

/** Whom a request is made for. Every service takes one, and sees only that person's data. */
export interface Viewer {
  ownerId: OwnerId;
  /** Set for somebody who signed in, not for a token. */
  email?: string;
  /** What let them in, which may end while a request is still open. */
  proof?: { kind: 'session' | 'token'; id: string };
}

/** Without accounts there is one person, who owns the datasets that have no owner. */
export const LOCAL_VIEWER: Viewer = { ownerId: null };

/** False after a sign-out, an expiry or a revocation, in whichever process. */
export async function isStillAdmitted(db: Client, { proof }: Viewer): Promise<boolean> {
  if (!proof) return true;
  const { kind, id } = proof;
  const found =
    kind === 'token'
      ? db.apikey.count({ where: { id } })
      : db.session.count({ where: { id, expiresAt: { gt: new Date() } } });
  return (await found) > 0;
}
