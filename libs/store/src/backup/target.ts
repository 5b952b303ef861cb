// What a restore may overwrite, and the overwriting.
import { setTimeout as sleep } from 'node:timers/promises';
import { LoreError } from '@lorepool/contract';
import { sql } from 'kysely';
import { appliedMigrations, migrateWithin, requireKnown } from '../migrate';
import type { Db } from '../tables';
import { listFunctions, listTables } from './catalogue';

/** The server takes a moment to notice that a process has gone. */
const LEAVING = { tries: 10, pauseMs: 200 };

/** A URL may give a daemon another application name, so every session of this user counts too. */
export async function requireUnused(trx: Db, target: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    await sql`select pg_stat_clear_snapshot()`.execute(trx);
    const { rows } = await sql<{ name: string }>`
      select distinct coalesce(nullif(application_name, ''), 'an unnamed program') as name from pg_stat_activity
      where datname = current_database() and pid <> pg_backend_pid()
        and (application_name like 'lorepool%' or usename = session_user and backend_type = 'client backend')
      order by 1`.execute(trx);
    if (rows.length === 0) return;
    if (tries === LEAVING.tries) {
      throw new LoreError('setup', `${target} is in use by ${rows.map(({ name }) => name).join(' and ')}.`, {
        hint: 'Nothing was changed. Stop every daemon on it, and close the other sessions of its user.',
      });
    }
    await sleep(LEAVING.pauseMs);
  }
}

/** Leaves no table. It drops only what lorepool made, and people's data only with `replace`. */
export async function clear(trx: Db, target: string, replace: boolean): Promise<void> {
  const applied = await appliedMigrations(trx);
  requireKnown(applied, target);
  if (applied.length === 0) return refuseForeign(target, await tableNames(trx));
  if (!replace) await requireNoData(trx, target);

  const found = [...(await tableNames(trx)), ...(await listFunctions(trx))];
  await dropAll(trx);
  // The catalogue does not say whose a table is, so see what the migrations make.
  await migrateWithin(trx, applied);
  const own = [...(await tableNames(trx)), ...(await listFunctions(trx))];
  refuseForeign(
    target,
    found.filter((name) => !own.includes(name)),
  );
  await dropAll(trx);
}

async function tableNames(trx: Db): Promise<string[]> {
  return (await listTables(trx)).map(({ name }) => name);
}

/** With no cascade: if someone's view depends on a table, the restore fails and the view stays. */
async function dropAll(trx: Db): Promise<void> {
  const tables = [...(await tableNames(trx)), 'kysely_migration'];
  await sql`drop table ${sql.join(tables.map((name) => sql.id(name)))}`.execute(trx);
  for (const name of await listFunctions(trx)) await sql`drop function ${sql.raw(name)}`.execute(trx);
}

function refuseForeign(target: string, names: string[]): void {
  if (names.length === 0) return;
  throw new LoreError(
    'setup',
    `${target} holds what lorepool did not make: ${names.slice(0, 5).join(', ')}.`,
    {
      hint: "Nothing was changed. Restore into a database that is lorepool's alone.",
    },
  );
}

/** Everything that is stored belongs to a person. */
async function requireNoData(trx: Db, target: string): Promise<void> {
  const { rows } = await sql<Record<'people' | 'pools' | 'memories', number>>`
    select (select count(*)::int from person) as people, (select count(*)::int from pool) as pools,
      (select count(*)::int from memory) as memories`.execute(trx);
  const counts = Object.entries(rows[0] ?? {}).filter(([, count]) => count > 0);
  if (counts.length === 0) return;
  const held = counts.map(([what, count]) => `${what}: ${count}`).join(', ');
  throw new LoreError('already_exists', `${target} already holds data (${held}).`, {
    hint: 'Nothing was changed. Restore into an empty one, or add --replace to delete that data for good.',
  });
}
