import pg from 'pg';
import { messageOf } from '@/lib/core/errors';

export const CONNECT_MS = 15_000;

async function offersSsl(connectionString: string): Promise<boolean> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_MS }).on(
    'error',
    () => {},
  );
  try {
    await client.connect();
    return true;
  } catch (error) {
    if (messageOf(error).includes('does not support SSL')) return false;
    throw error;
  } finally {
    await client.end();
  }
}

/**
 * Rewrites a database's address so that `pg` gives its `sslmode` the meaning that psql does. Left alone, `pg` checks
 * the certificate in every mode, and hosted databases' addresses end in `require` because they would fail that.
 */
export async function asPsqlReadsIt(url: string, env = process.env): Promise<string> {
  // Not a `URL`, which refuses an address with a user and no host.
  const [, place, query] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  const parameters = new URLSearchParams(query);
  const mode = parameters.get('sslmode') ?? env.PGSSLMODE ?? '';
  const withMode = (sslmode: string) => {
    parameters.set('sslmode', sslmode);
    parameters.set('uselibpqcompat', 'true');
    return `${place}?${parameters}`;
  };
  if (parameters.get('sslrootcert') === 'system') {
    parameters.delete('sslrootcert');
    return withMode('verify-full');
  }
  if (mode === 'require' || (mode === 'verify-ca' && parameters.has('sslrootcert'))) return withMode(mode);
  if (mode !== 'prefer' && mode !== 'allow') return url;
  // `pg` cannot fall back by itself, so the server is asked once.
  return withMode((await offersSsl(withMode('prefer'))) ? 'prefer' : 'disable');
}
