// What the database says of itself, so that a new migration needs no change in backups.
import { sql, type RawBuilder } from 'kysely';
import type { Db } from '../tables';

export interface Table {
  name: string;
  /** Those that take a value, which generated ones do not. */
  columns: { name: string; type: string }[];
  /** Unlogged, or holding transaction ids: it means nothing on another server, and is left out of backups. */
  local: boolean;
}

export interface Definition {
  drop: string;
  create: string;
}

const OWN_SCHEMA = sql`(select oid from pg_namespace where nspname = current_schema())`;

const outsideExtensions = (catalogue: string, oid: string): RawBuilder<boolean> =>
  sql`not exists (select from pg_depend
    where classid = ${sql.lit(catalogue)}::regclass and objid = ${sql.ref(oid)} and deptype = 'e')`;

/** Less the two that record the migrations. */
export async function listTables(db: Db): Promise<Table[]> {
  const { rows } = await sql<Table>`
    select relname as name, relpersistence = 'u' or bool_or(atttypid = 'xid8'::regtype) as local,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum)
        filter (where attgenerated = '') as columns
    from pg_class stored join pg_attribute on attrelid = stored.oid and attnum > 0 and not attisdropped
    where relkind = 'r' and relnamespace = ${OWN_SCHEMA} and ${outsideExtensions('pg_class', 'stored.oid')}
      and relname not in ('kysely_migration', 'kysely_migration_lock')
    group by relname, relpersistence
    order by relname`.execute(db);
  return rows;
}

/** Each with its arguments, as `drop function` takes it. */
export async function listFunctions(db: Db): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select routine.oid::regprocedure::text as name from pg_proc routine
    where pronamespace = ${OWN_SCHEMA} and ${outsideExtensions('pg_proc', 'routine.oid')}
      and prokind = 'f'`.execute(db);
  return rows.map(({ name }) => name);
}

/** From each sequence itself: to a user who may not read one, `pg_sequences` shows it as unused. */
export async function lastValues(db: Db): Promise<Record<string, string>> {
  const sequences = await sql<{ name: string }>`select relname as name from pg_class
    where relkind = 'S' and relnamespace = ${OWN_SCHEMA} order by relname`.execute(db);
  const values: Record<string, string> = {};
  for (const { name } of sequences.rows) {
    const used = sql<{
      value: string;
    }>`select last_value::text as value from ${sql.id(name)} where is_called`;
    for (const { value } of (await used.execute(db.withoutPlugins())).rows) values[name] = value;
  }
  return values;
}

/** What would check, index or react to each row of a load, in the order to drop it. All of it is the owner's to drop. */
export async function listRowWork(db: Db): Promise<Definition[]> {
  const { rows } = await sql<Definition>`
    select "drop", "create" from (
      select 1 as turn, tgrelid as target, format('drop trigger %I on %s', tgname, tgrelid::regclass) as "drop",
        pg_get_triggerdef(oid) as "create"
      from pg_trigger where not tgisinternal
      union all
      select 2, conrelid, format('alter table %s drop constraint %I', conrelid::regclass, conname),
        format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
      from pg_constraint where contype = 'f'
      union all
      select 3, indrelid, format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
      from pg_index where not exists (select from pg_constraint where conindid = indexrelid and contype <> 'f')
    ) work join pg_class on pg_class.oid = target
    where relnamespace = ${OWN_SCHEMA} and ${outsideExtensions('pg_class', 'target')}
    order by turn`.execute(db);
  return rows;
}

/** Values print and parse alike whatever the server's own settings, and no time limit of its ends a long copy. */
export async function pinSettings(trx: Db): Promise<void> {
  await sql`select set_config(name, value, true) from (values
    ('datestyle', 'ISO'), ('intervalstyle', 'postgres'), ('timezone', 'UTC'), ('extra_float_digits', '3'),
    ('statement_timeout', '0'), ('idle_in_transaction_session_timeout', '0')) pinned (name, value)`.execute(
    trx,
  );
}
