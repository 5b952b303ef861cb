import { randomBytes } from 'node:crypto';
import { describeError, LoreError } from '@lorepool/contract';
import { sql } from 'kysely';
import { createVectorExtension, holdBackStarts, migrateWithin, MIGRATIONS } from '../migrate';
import type { Db } from '../tables';
import type { Header } from './archive';
import { listTables, pinSettings } from './catalogue';
import { load } from './load';
import type { Reached } from './reach';
import { clear, requireUnused } from './target';

export interface RestoreOptions {
  file: string;
  /** From `checkArchive`. */
  header: Header;
  replace: boolean;
}

/** One transaction, so that a failure or a kill changes nothing. Returns the archive's tables that are not lorepool's. */
export async function restore({ db, name }: Reached, options: RestoreOptions): Promise<string[]> {
  const { file, header, replace } = options;
  const trx = await db.startTransaction().execute();
  let foreign: string[];
  try {
    await pinSettings(trx);
    await requireUnused(trx, name);
    await holdBackStarts(trx);
    // Again, for a daemon that started between those two.
    await requireUnused(trx, name);
    await createVectorExtension(trx);
    await clear(trx, name, replace);

    await migrateWithin(trx, header.migrations);
    foreign = await load(trx.withoutPlugins(), file, header);
    await migrateWithin(trx, Object.keys(MIGRATIONS));
    await leaveTheOldStream(trx);
    for (const table of await listTables(trx)) await sql`analyze ${sql.id(table.name)}`.execute(trx);
  } catch (cause) {
    // With the connection gone, the server rolls back by itself.
    await trx
      .rollback()
      .execute()
      .catch(() => undefined);
    if (cause instanceof LoreError) throw cause;
    throw new LoreError('setup', `The restore failed: ${describeError(cause)}.`, {
      hint: 'Nothing was changed. It needs free space, and a database user that owns the tables or may create them.',
      cause,
    });
  }
  await trx.commit().execute();
  return foreign;
}

/**
 * The id names the NATS stream, whose messages are outbox ids. Were it kept, this copy would take the original's
 * jobs, and JetStream would drop ids that it has seen since the backup. The outbox is sent again to the new stream.
 */
async function leaveTheOldStream(trx: Db): Promise<void> {
  await trx
    .updateTable('deployment')
    .set({ id: randomBytes(6).toString('hex') })
    .execute();
}
