// A database as it is. Unlike a store it is not migrated, so a backup before an upgrade holds the old schema.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, LoreError } from '@lorepool/contract';
import { CamelCasePlugin, Kysely, PostgresDialect, type PostgresPool } from 'kysely';
import pg from 'pg';
import { lockFolder } from '../embedded/folder-lock';
import { startEmbedded } from '../embedded/open-embedded';
import type { Db, Tables } from '../tables';

export interface Reached {
  db: Db;
  /** For messages, as the start of a sentence. It holds no password. */
  name: string;
  close: () => Promise<void>;
}

export const hasEmbeddedDatabase = (dataFolder: string): boolean => existsSync(join(dataFolder, 'pglite'));

/** Locks the folder, and makes an empty database if it has none. */
export async function reachEmbedded(dataFolder: string, workerFile: string): Promise<Reached> {
  const unlock = lockFolder(dataFolder);
  try {
    const pool = await startEmbedded(dataFolder, workerFile);
    return { db: over(pool), name: `The data folder ${dataFolder}`, close: () => pool.end().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}

/** One connection, with none of the time limits that a daemon needs. */
export async function reachPostgres(url: string): Promise<Reached> {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    application_name: 'lorepool backup or restore',
  });
  const name = `The database ${client.database ?? ''} at ${client.host}:${client.port}`;
  // A lost connection fails its own query; as an unheard event it would end the process.
  client.on('error', () => undefined);
  await client.connect().catch((cause: unknown) => {
    throw new LoreError('setup', `${name} cannot be opened: ${describeError(cause)}.`, {
      hint: 'Check that Postgres runs, that the database exists, and the user and password in --database-url.',
      cause,
    });
  });
  const connection = Object.assign(client, { release: () => undefined });
  const close = (): Promise<void> => client.end();
  return { db: over({ connect: () => Promise.resolve(connection), end: close }), name, close };
}

function over(pool: PostgresPool): Db {
  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
}
