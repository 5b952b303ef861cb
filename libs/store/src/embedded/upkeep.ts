// What Postgres does in background processes, of which PGlite has none.
import { describeError, type Log } from '@lorepool/contract';
import { sql } from 'kysely';
import type { Db } from '../tables';

const VACUUM_MS = 5 * 60_000;
const GROWTH_MS = 3000;

/** Returns what stops it. */
export function startUpkeep(db: Db, log: Log): () => void {
  let stopped = false;
  const every = (ms: number, work: (db: Db) => Promise<void>): NodeJS.Timeout =>
    setInterval(() => {
      work(db).catch((error: unknown) => stopped || log(`Database upkeep failed: ${describeError(error)}`));
    }, ms).unref();
  const timers = [every(VACUUM_MS, vacuum), every(GROWTH_MS, analyseGrownTables)];
  return () => {
    stopped = true;
    timers.forEach(clearInterval);
  };
}

/** A table at a time, so that callers get the one connection in between. */
async function vacuum(db: Db): Promise<void> {
  const { rows } = await sql<{ name: string }>`
    select oid::regclass::text as name from pg_class where relkind = 'r'`.execute(db);
  for (const { name } of rows) await sql`vacuum analyze ${sql.raw(name)}`.execute(db);
  await sql`checkpoint`.execute(db);
}

/** After an import, plans that were made for a near-empty table can take minutes. */
async function analyseGrownTables(db: Db): Promise<void> {
  await sql`do $$ declare grown regclass; begin
    for grown in select oid from pg_class
      where relkind = 'r' and relnamespace = current_schema()::regnamespace
        and pg_relation_size(oid) / current_setting('block_size')::int > 2 * relpages + 8
    loop execute format('analyze %s', grown); end loop;
  end $$`.execute(db);
}
