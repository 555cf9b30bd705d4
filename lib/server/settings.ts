import { availableParallelism, homedir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '@/lib/core/errors';

function defaultDataDir(env: Environment): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support/whichfit');
  if (process.platform === 'win32') return join(env.LOCALAPPDATA ?? homedir(), 'whichfit');
  return join(env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'whichfit');
}

type Environment = Record<string, string | undefined>;

const memoryMb = Math.floor(Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20);

function whole(min: number, max: number) {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

const URL_PROBLEM = 'must look like https://whichfit.example, with no path';
const PROXIES_PROBLEM = 'must list addresses or ranges, such as 127.0.0.1,10.0.0.0/8';
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

const schema = z.object({
  port: whole(0, 65_535).default(3000),
  host: z
    .string()
    .regex(/^[\w.:%-]+$/, 'must be an address or a host name, such as 127.0.0.1')
    .default('127.0.0.1'),
  url: z
    .url({ protocol: /^https?$/, error: URL_PROBLEM })
    .regex(/^\w+:\/\/[^/?#@]+\/?$/, URL_PROBLEM)
    .transform((url) => new URL(url).origin)
    .optional(),
  proxies: z
    .string()
    .transform((list) => list.split(',').map((entry) => entry.trim()))
    .pipe(z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], PROXIES_PROBLEM)))
    .default([]),
  allowUids: z
    .string()
    .regex(/^\d+(, ?\d+)*$/, 'must list user ids as "id -u" prints them, such as 1000,1001')
    .transform((list) => list.split(',').map(Number))
    .default([]),
  dataDir: z.string().transform((path) => resolve(path)),
  databaseUrl: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must look like postgres://user:password@host:5432/database')
    .optional(),
  // Each job on a large table holds its own copy, so memory bounds the default as well as cores.
  jobs: whole(0, 256).default(Math.max(1, Math.min(availableParallelism(), 8, Math.floor(memoryMb / 1536)))),
  jobMemory: whole(128, 2 ** 22).default(Math.max(1024, Math.floor(memoryMb / 2))),
  queueLimit: whole(1, 1_000_000).default(200),
  logLevel: z.enum(LOG_LEVELS, { error: `must be one of ${LOG_LEVELS.join(', ')}` }).default('info'),
});

export type Settings = z.infer<typeof schema>;
export type SettingOptions = Partial<Record<keyof Settings, string | number>>;

/** The variable that gives each setting, where no option does. */
export const VARIABLES: Record<keyof Settings, string> = {
  port: 'PORT',
  host: 'WHICHFIT_HOST',
  url: 'WHICHFIT_URL',
  proxies: 'WHICHFIT_PROXIES',
  allowUids: 'WHICHFIT_ALLOW_UIDS',
  dataDir: 'WHICHFIT_DATA_DIR',
  databaseUrl: 'DATABASE_URL',
  jobs: 'WHICHFIT_JOBS',
  jobMemory: 'WHICHFIT_JOB_MEMORY',
  queueLimit: 'WHICHFIT_QUEUE_LIMIT',
  logLevel: 'WHICHFIT_LOG_LEVEL',
};

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Wherever other machines can reach the app, directly or through a proxy. */
export function usesAccounts({ host, url }: Settings): boolean {
  return !isLoopback(host) || url !== undefined;
}

/** Options win over variables. A message never repeats a value, which could be a password. */
export function readSettings(options: SettingOptions, env: Environment = process.env): Settings {
  const given: SettingOptions = {};
  for (const key of schema.keyof().options) given[key] = options[key] ?? (env[VARIABLES[key]] || undefined);
  const parsed = schema.safeParse({ ...given, dataDir: given.dataDir ?? defaultDataDir(env) });
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => {
      const key = path[0] as keyof Settings;
      const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
      return `${options[key] === undefined ? VARIABLES[key] : flag} ${message}.`;
    });
    throw new InputError('bad-setting', [...new Set(problems)].join('\n'));
  }
  if (parsed.data.jobs === 0 && !parsed.data.databaseUrl) {
    throw new InputError(
      'bad-setting',
      'With --jobs 0 no analysis would ever run: only a database server (DATABASE_URL) can have other workers.',
    );
  }
  return parsed.data;
}
