import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { appliedMigrations, requireKnown } from '../migrate';
import type { Db } from '../tables';
import { archiveText, LAYOUT, type Entry } from './archive';
import { lastValues, listTables, pinSettings, type Table } from './catalogue';

const ROWS_PER_FETCH = 100;

export interface DumpOptions {
  release: string;
  /**
   * Others wait for this connection, as in an embedded daemon. Then it is held only while Postgres copies the
   * rows aside, and between two fetches the others have their turn.
   */
  sharedConnection: boolean;
}

/** The text of an archive of one instant. */
export function dump(db: Db, options: DumpOptions): AsyncGenerator<string> {
  return archiveText(entriesOf(db, options));
}

async function* entriesOf(db: Db, { release, sharedConnection }: DumpOptions): AsyncGenerator<Entry[]> {
  const trx = await db
    .startTransaction()
    .setIsolationLevel('repeatable read')
    .setAccessMode('read only')
    .execute();
  const reader = sharedConnection ? db : trx;
  const prefix = `backup_${randomBytes(6).toString('hex')}`;
  const cursors = new Map<string, Table>();
  try {
    await pinSettings(trx);
    const takenAt = new Date().toISOString();
    const migrations = await appliedMigrations(trx);
    if (migrations.length === 0) throw new Error('it holds nothing of lorepool');
    requireKnown(migrations, 'It');

    for (const table of (await listTables(trx)).filter(({ local }) => !local)) {
      const cursor = `${prefix}_${cursors.size}`;
      await declare(trx, cursor, table, sharedConnection);
      cursors.set(cursor, table);
    }
    const sequences = await lastValues(trx);
    if (sharedConnection) await trx.commit().execute();

    yield [{ lorepool_backup: LAYOUT, release, taken_at: takenAt, migrations, sequences }];
    for (const [cursor, { name, columns }] of cursors) {
      yield [{ table: name, columns: columns.map((column) => column.name) }];
      yield* fetchAll(reader, cursor);
    }
  } finally {
    // Where one of these fails, what it would end is gone already.
    const ignore = (): void => undefined;
    if (!trx.isCommitted) await trx.rollback().execute().catch(ignore);
    else for (const cursor of cursors.keys()) await sql`close ${sql.raw(cursor)}`.execute(db).catch(ignore);
  }
}

async function declare(trx: Db, cursor: string, { name, columns }: Table, withHold: boolean): Promise<void> {
  // A vector arrives as text anyway. Without the cast it is printed as it is fetched, not while others wait.
  const values = columns.map(
    (column, index) =>
      sql`${sql.id(column.name)}${sql.raw(column.type.startsWith('vector') ? '' : '::text')} as ${sql.id(`c${index}`)}`,
  );
  await sql`declare ${sql.raw(cursor)} no scroll cursor ${sql.raw(withHold ? 'with hold' : '')}
    for select ${sql.join(values)} from ${sql.id(name)}`.execute(trx.withoutPlugins());
}

async function* fetchAll(reader: Db, cursor: string): AsyncGenerator<Entry[]> {
  const fetch = sql<Record<string, string | null>>`fetch ${sql.lit(ROWS_PER_FETCH)} from ${sql.raw(cursor)}`;
  for (;;) {
    const { rows } = await fetch.execute(reader);
    if (rows.length === 0) return;
    yield rows.map((row) => Object.values(row));
  }
}
