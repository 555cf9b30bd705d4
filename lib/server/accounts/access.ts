import type { Database } from '@/lib/store/database';
import { notFound, Refusal } from '../refusal';
import type { Viewer } from '../viewer';
import type { NewToken, Token } from '../views';
import { type Auth, CHANGE_PASSWORD_PATH, checkPassword, SIGN_IN_PATH } from './auth';

export interface Credentials {
  email: string;
  password: string;
}

export interface PasswordChange {
  currentPassword: string;
  newPassword: string;
}

/** A token that could make tokens would outlive its own revocation. */
function signedIn({ ownerId, email }: Viewer): string {
  if (ownerId && email) return ownerId;
  throw new Refusal(
    403,
    'needs-session',
    'A token cannot manage tokens or the password. Sign in with a password.',
  );
}

/** Sessions and API tokens. */
export class Access {
  constructor(
    private readonly auth: Auth,
    private readonly database: Database,
  ) {}

  /** Null for a stranger. */
  async viewerOf(headers: Headers): Promise<Viewer | null> {
    const key = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1];
    try {
      if (key) {
        const { valid, key: token } = await this.auth.api.verifyApiKey({ body: { key } });
        if (valid && token) return { ownerId: token.referenceId, proof: { kind: 'token', id: token.id } };
        await this.throwIfOutage();
        return null;
      }
      const found = await this.auth.api.getSession({ headers });
      return (
        found && {
          ownerId: found.user.id,
          email: found.user.email,
          proof: { kind: 'session', id: found.session.id },
        }
      );
    } catch (error) {
      await this.throwIfOutage();
      throw error;
    }
  }

  /** Returns the cookies to set. */
  signIn(credentials: Credentials, headers: Headers): Promise<string[]> {
    const wrong = new Refusal(401, 'wrong-credentials', 'The email address or the password is wrong.');
    return this.tryPassword(SIGN_IN_PATH, credentials, headers, wrong);
  }

  /** Whoever knew the old password loses its sessions and tokens. Returns the cookies of a new session. */
  async changePassword(viewer: Viewer, change: PasswordChange, headers: Headers): Promise<string[]> {
    const referenceId = signedIn(viewer);
    checkPassword(change.newPassword);
    const wrong = new Refusal(403, 'wrong-password', 'The current password is wrong.');
    const cookies = await this.tryPassword(
      CHANGE_PASSWORD_PATH,
      { ...change, revokeOtherSessions: true },
      headers,
      wrong,
    );
    await this.database.prisma.apikey.deleteMany({ where: { referenceId } });
    return cookies;
  }

  /** Returns the cookies to set. */
  async signOut(headers: Headers): Promise<string[]> {
    return (await this.auth.api.signOut({ headers, returnHeaders: true })).headers.getSetCookie();
  }

  async listTokens(viewer: Viewer): Promise<Token[]> {
    const tokens = await this.database.prisma.apikey.findMany({
      where: { referenceId: signedIn(viewer) },
      orderBy: { createdAt: 'desc' },
    });
    return tokens.map(({ id, name, start, createdAt, lastRequest }) => ({
      id,
      name: name ?? '',
      start: start ?? '',
      createdAt: createdAt.toISOString(),
      lastUsedAt: lastRequest?.toISOString() ?? null,
    }));
  }

  async createToken(viewer: Viewer, name: string): Promise<NewToken> {
    const { id, key } = await this.auth.api.createApiKey({ body: { userId: signedIn(viewer), name } });
    return { id, token: key };
  }

  async revokeToken(viewer: Viewer, id: string): Promise<void> {
    const { count } = await this.database.prisma.apikey.deleteMany({
      where: { id, referenceId: signedIn(viewer) },
    });
    if (count === 0) notFound('token');
  }

  /** It goes through better-auth's handler, since only that counts attempts. */
  private async tryPassword(path: string, body: object, headers: Headers, wrong: Refusal): Promise<string[]> {
    const { baseURL } = await this.auth.$context;
    const response = await this.auth.handler(
      new Request(baseURL + path, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          // The guards have checked the real one.
          origin: new URL(baseURL).origin,
          cookie: headers.get('cookie') ?? '',
          'x-forwarded-for': headers.get('x-forwarded-for') ?? '',
        },
        body: JSON.stringify(body),
      }),
    );
    if (response.ok) return response.headers.getSetCookie();
    if (response.status === 429)
      throw new Refusal(429, 'too-many-attempts', 'Too many attempts. Try again in a minute.');
    if (response.status < 500) throw wrong;
    await this.throwIfOutage();
    throw new Error('The password could not be checked.');
  }

  /** better-auth hides a failed query behind its own errors, and a lost database would pass for a bad token. */
  private async throwIfOutage(): Promise<void> {
    await this.database.pool.query('select 1');
  }
}
