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
  await createVectorExtension(db);
  const migrator = new Migrator({
    db: db.withoutPlugins(),
    provider: { getMigrations: () => Promise.resolve(MIGRATIONS) },
  });
  const { error } = await migrator.migrateToLatest();
  if (error === undefined) return;
  throw new LoreError('setup', `The database could not be migrated: ${describeError(error)}.`, {
    hint: 'Give lorepool a database of its own whose user may create tables, and run the newest release that has used it.',
    cause: error,
  });
}

async function createVectorExtension(db: Db): Promise<void> {
  await db.transaction().execute(async (trx) => {
    // "If not exists" alone still fails when two copies start at once.
    await sql`select pg_advisory_xact_lock(hashtext('lorepool extension'))`.execute(trx);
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
  });
}
