import { randomBytes } from 'node:crypto';
import { apiKey } from '@better-auth/api-key';
import { betterAuth } from 'better-auth/minimal';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { InputError } from '@/lib/core/errors';
import type { Database } from '@/lib/store/database';
import type { Settings } from '../settings';
import { PASSWORD_LENGTH, TOKEN_NAME_LENGTH } from '../views';

export const SIGN_IN_PATH = '/sign-in/email';
export const CHANGE_PASSWORD_PATH = '/change-password';
const ATTEMPTS = { max: 10, window: 60 };
const SESSION_SECONDS = 30 * 86_400;
const SECRET_KEY = 'cookie-secret';

export function checkPassword(password: string): string {
  const { min, max } = PASSWORD_LENGTH;
  if (password.length >= min && password.length <= max) return password;
  throw new InputError('bad-password', `A password needs from ${min} to ${max} characters.`);
}

/** Made once and kept in the database, so that every web process signs alike and nobody has to choose one. */
async function cookieSecret({ prisma }: Database): Promise<string> {
  const data = { key: SECRET_KEY, value: randomBytes(32).toString('base64') };
  await prisma.setting.createMany({ data, skipDuplicates: true });
  return (await prisma.setting.findUniqueOrThrow({ where: { key: SECRET_KEY } })).value;
}

/** None of better-auth's own routes is served, so there is no sign-up: our routes and commands call it. */
export async function createAuth(database: Database, { url = 'http://localhost', proxies }: Settings) {
  return betterAuth({
    baseURL: url,
    secret: await cookieSecret(database),
    database: prismaAdapter(database.prisma, { provider: 'postgresql', transaction: true }),
    emailAndPassword: {
      enabled: true,
      autoSignIn: false,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    // A page cannot renew the cookie while it renders, so a session has a fixed length.
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    rateLimit: {
      enabled: true,
      storage: 'database',
      customRules: { [SIGN_IN_PATH]: ATTEMPTS, [CHANGE_PASSWORD_PATH]: ATTEMPTS },
    },
    advanced: { cookiePrefix: 'whichfit', ipAddress: { trustedProxies: proxies } },
    // By default a token would allow ten requests a day.
    plugins: [
      apiKey({
        defaultPrefix: 'wf_',
        maximumNameLength: TOKEN_NAME_LENGTH,
        startingCharactersConfig: { charactersLength: 8 },
        rateLimit: { enabled: false },
      }),
    ],
    // Its messages quote email addresses.
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
}

export type Auth = Awaited<ReturnType<typeof createAuth>>;
