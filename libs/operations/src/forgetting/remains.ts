// What an erasure cannot reach, and the one thing that it reaches only after its commit.
import { describeFault, type Log } from '@lorepool/contract';
import type { Db } from '@lorepool/store';
import { sql } from 'kysely';

export const MAY_REMAIN = [
  'Backups and replicas of the database, and an embedded one that a move to Postgres left behind. Restoring a backup brings the text back.',
  "The database's write-ahead log (WAL), until its segments are reused, and any archive of it.",
  "Dead row versions in the database's files, until a vacuum frees them and their space is written over.",
  'Exports, CI reports, and webhooks that were delivered with text.',
  'The contexts and transcripts of agents that were given it.',
  "Laptops: hooks' spools, scan caches and open dashboards.",
  'The files, commits and code that it was taken from.',
  "Other people's private memories, such as the original of a note that they published.",
  'Other memories and reasons that repeat it in words of their own.',
];

const STATISTICS = "The planner's statistics (pg_statistic), which keep sample values";

/** The planner's statistics are made anew, as they hold samples of each column. Returns what may remain. */
export async function resampleStatistics(db: Db, log: Log): Promise<string[]> {
  try {
    const left: string[] = [];
    for (const table of await findSampledTables(db)) if (!(await resample(db, table))) left.push(table);
    return left.length === 0
      ? []
      : [`${STATISTICS}: those of ${left.join(', ')} stay until that has rows again and is analysed.`];
  } catch (error) {
    log(`The statistics were not made anew after an erasure: ${describeFault(error)}`);
    return [`${STATISTICS}, until the next ANALYZE.`];
  }
}

/** The tables of vectors hold nothing else, and a vector is too wide to be sampled. */
async function findSampledTables(db: Db): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select relname::text as name from pg_class
    where relkind = 'r' and relnamespace = current_schema()::regnamespace and relname not like '%\\_vector'
      and relname in (select tablename from pg_stats where schemaname = current_schema())
    order by 1`.execute(db);
  return rows.map(({ name }) => name);
}

/** ANALYZE leaves the old samples where it finds no rows. Only a superuser, or Postgres 18, lets those be dropped. */
function resample(db: Db, name: string): Promise<boolean> {
  const table = sql.table(name);
  return db.transaction().execute(async (trx) => {
    await sql`lock table ${table} in share update exclusive mode`.execute(trx);
    const { rows } = await sql<{ mayDelete: boolean; mayClear: boolean; hasRows: boolean }>`
      select has_table_privilege('pg_statistic', 'delete') as may_delete, exists (select from ${table}) as has_rows,
        to_regproc('pg_clear_attribute_stats') is not null as may_clear`.execute(trx);
    const { mayDelete = false, mayClear = false, hasRows = false } = rows[0] ?? {};
    if (mayDelete) {
      await sql`
        delete from pg_statistic where starelid = ${name}::text::regclass
          or starelid in (select indexrelid from pg_index where indrelid = ${name}::text::regclass)`.execute(
        trx,
      );
    } else if (mayClear && !hasRows) {
      await sql`
        select pg_clear_attribute_stats(schemaname::text, tablename::text, attname::text, inherited) from pg_stats
        where schemaname = current_schema() and tablename = ${name}`.execute(trx);
    }
    await sql`analyze ${table}`.execute(trx);
    return hasRows || mayDelete || mayClear;
  });
}
