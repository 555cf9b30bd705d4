import { join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { type Prisma, PrismaClient } from '@/lib/generated/prisma/client';
import { claimDataFolder } from './embedded/data-folder';
import { openEmbeddedPool } from './embedded/pool';
import { migrate, type Migration } from './migrate';
import { asPsqlReadsIt, CONNECT_MS } from './ssl-mode';

/** The client, or a transaction. Inside a transaction use nothing else: the embedded database has one connection. */
export type Client = Prisma.TransactionClient;

/** Whose data a query may see. Null where there are no accounts. */
export type OwnerId = string | null;

export interface Database {
  prisma: PrismaClient;
  pool: pg.Pool;
  /** Set for a server, which other processes may share. Absent for the embedded database. */
  url?: string;
  close(): Promise<void>;
}

interface Connection extends Pick<Database, 'pool' | 'url'> {
  opened?(): Promise<void>;
  close?(): Promise<void>;
}

async function connect(dataDir: string, databaseUrl?: string): Promise<Connection> {
  if (databaseUrl) {
    const url = await asPsqlReadsIt(databaseUrl);
    return {
      url,
      pool: new pg.Pool({ connectionString: url, connectionTimeoutMillis: CONNECT_MS, keepAlive: true }),
    };
  }
  const { stamp, release } = await claimDataFolder(dataDir);
  const { pool, close } = openEmbeddedPool(join(dataDir, 'database'));
  return { pool, opened: stamp, close: () => close().then(release) };
}

/** Opens the server at `databaseUrl`, or else the embedded database in `dataDir`, and migrates it. */
export async function openDatabase(
  settings: { dataDir: string; databaseUrl?: string },
  migrations?: Migration[],
): Promise<Database> {
  const connection = await connect(settings.dataDir, settings.databaseUrl);
  const { pool, url } = connection;
  // A lost connection fails the query that is using it. Unheard, the same event would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    errorFormat: 'minimal',
    transactionOptions: { maxWait: 60_000, timeout: 60_000 },
  });
  const close = async () => {
    await prisma.$disconnect();
    await pool.end();
    await connection.close?.();
  };
  try {
    await migrate(pool, migrations);
    await connection.opened?.();
  } catch (error) {
    await close();
    throw error;
  }
  return { prisma, pool, url, close };
}
