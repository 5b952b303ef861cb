import { describeError, LoreError, systemErrorCode } from '@lorepool/contract';
import { Migrator, sql, type Migration } from 'kysely';
import * as poolsMemoriesAndConflicts from './migrations/0001-pools-memories-and-conflicts';
import * as candidatesAndRecalls from './migrations/0002-candidates-and-recalls';
import * as reviewSessionsAndWebhooks from './migrations/0003-review-sessions-and-webhooks';
import * as invites from './migrations/0004-invites';
import * as capturesAndReaders from './migrations/0005-captures-and-readers';
import * as oauth from './migrations/0006-oauth';
import * as excerpts from './migrations/0007-excerpts';
import * as graph from './migrations/0008-graph';
import * as imports from './migrations/0009-imports';
import * as commits from './migrations/0010-commits';
import * as code from './migrations/0011-code';
import * as feedback from './migrations/0012-feedback';
import * as searchChanges from './migrations/0013-search-changes';
import * as erasure from './migrations/0014-erasure';
import type { Db } from './tables';

export const MIGRATIONS: Record<string, Migration> = {
  '0001-pools-memories-and-conflicts': poolsMemoriesAndConflicts,
  '0002-candidates-and-recalls': candidatesAndRecalls,
  '0003-review-sessions-and-webhooks': reviewSessionsAndWebhooks,
  '0004-invites': invites,
  '0005-captures-and-readers': capturesAndReaders,
  '0006-oauth': oauth,
  '0007-excerpts': excerpts,
  '0008-graph': graph,
  '0009-imports': imports,
  '0010-commits': commits,
  '0011-code': code,
  '0012-feedback': feedback,
  '0013-search-changes': searchChanges,
  '0014-erasure': erasure,
};

const INSUFFICIENT_PRIVILEGE = '42501';

export async function migrate(db: Db): Promise<void> {
  await db.transaction().execute(async (trx) => {
    await holdBackStarts(trx);
    requireKnown(await appliedMigrations(trx), 'The database');
    await createVectorExtension(trx);
  });
  const migrator = new Migrator({
    db: db.withoutPlugins(),
    provider: { getMigrations: () => Promise.resolve(MIGRATIONS) },
  });
  const { error } = await migrator.migrateToLatest();
  if (error === undefined) return;
  throw new LoreError('setup', `The database could not be migrated: ${describeError(error)}.`, {
    hint: 'Give lorepool a database of its own whose user may create tables.',
    cause: error,
  });
}

/** Until this transaction ends, a daemon that starts on this database waits. */
export async function holdBackStarts(trx: Db): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext('lorepool extension'))`.execute(trx);
}

/** In order, and none for a new database. */
export async function appliedMigrations(db: Db): Promise<string[]> {
  const ledger = await sql`select where to_regclass('kysely_migration') is not null`.execute(db);
  if (ledger.rows.length === 0) return [];
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  return rows.map(({ name }) => name).sort();
}

/** This release would misread what a later one has stored. */
export function requireKnown(migrations: string[], holder: string): void {
  const unknown = migrations.find((name) => !Object.hasOwn(MIGRATIONS, name));
  if (unknown === undefined) return;
  throw unknown === migrations[0]
    ? new LoreError('setup', `${holder} belongs to another program: its first migration is ${unknown}.`, {
        hint: 'Nothing was changed. Give lorepool a database of its own.',
      })
    : new LoreError(
        'setup',
        `${holder} is from a newer release of lorepool, with the migration ${unknown}.`,
        {
          hint: 'Nothing was changed. Upgrade lorepool, or restore a backup from before that release into an empty database or folder.',
        },
      );
}

/** Kysely's migrator opens a transaction of its own, and a restore needs these steps in its. */
export async function migrateWithin(trx: Db, migrations: string[]): Promise<void> {
  await sql`create table if not exists kysely_migration (
    name varchar(255) primary key, timestamp varchar(255) not null)`.execute(trx);
  const applied = await appliedMigrations(trx);
  for (const [name, migration] of Object.entries(MIGRATIONS)) {
    if (applied.includes(name) || !migrations.includes(name)) continue;
    await migration.up(trx.withoutPlugins());
    await sql`insert into kysely_migration values (${name}, ${new Date().toISOString()})`.execute(trx);
  }
}

/** "If not exists" alone still fails when two copies start at once, so call `holdBackStarts` first. */
export async function createVectorExtension(trx: Db): Promise<void> {
  try {
    await sql`create extension if not exists vector`.execute(trx);
  } catch (cause) {
    throw new LoreError('setup', `Postgres has no "vector" extension here: ${describeError(cause)}.`, {
      hint:
        systemErrorCode(cause) === INSUFFICIENT_PRIVILEGE
          ? 'Have a superuser run CREATE EXTENSION vector in this database.'
          : 'Install pgvector on the database server, then start again.',
      cause,
    });
  }
}
