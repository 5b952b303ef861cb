import { rmSync } from 'node:fs';
import { createClient } from '@lorepool/client';
import { CompiledQuery, Kysely, Migrator, PostgresDialect } from 'kysely';
import pg from 'pg';
import { expect, onTestFinished } from 'vitest';
import { MIGRATIONS } from '../../libs/store/src/migrate';
import { succeeds } from '../support/backups';
import { addressOf, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { createDatabase, query } from '../support/servers';
import { CACHE, CARDS, INTERVAL } from '../support/statements';
import { servers, withServers } from '../support/stores';

/** A new database with the schema of an earlier release, and as much of another's rows as that schema holds. */
async function copyAsOf(lastMigration, from) {
  const url = await createDatabase(servers.postgresUrl);
  const db = new Kysely({
    dialect: new PostgresDialect({ pool: new pg.Pool({ connectionString: url, max: 1 }) }),
  });
  const run = async (text, parameters) => (await db.executeQuery(CompiledQuery.raw(text, parameters))).rows;
  await run('create extension vector');
  await new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } }).migrateTo(lastMigration);
  await run('set session_replication_role = replica; delete from deployment');

  const tables = await run(`
    select table_name as name, string_agg(quote_ident(column_name), ', ') as columns from information_schema.columns
    where table_schema = 'public' and table_name not like 'kysely%' and is_generated = 'NEVER' group by 1`);
  for (const { name, columns } of tables) {
    const [{ rows }] = await query(from, `select json_agg(stored)::text as rows from ${name} stored`);
    const copied = `select ${columns} from json_populate_recordset(null::${name}, $1)`;
    await run(`insert into ${name} (${columns}) overriding system value ${copied}`, [rows]);
  }
  await run(`select setval(oid, 1000) from pg_class where relkind = 'S'`);
  await db.destroy();
  return url;
}

const WAYS = {
  'in place': (url) => url,
  async 'through a backup'(url, data, schema) {
    const taken = await succeeds('backup', data, '--database-url', url);
    expect(taken.schema).toBe(schema);
    const restored = await createDatabase(servers.postgresUrl);
    await succeeds('restore', taken.file, '--data', data, '--database-url', restored);
    expect(await query(restored, 'select from kysely_migration')).toHaveLength(
      Object.keys(MIGRATIONS).length,
    );
    return restored;
  },
};

const EARLIER = [
  ['0001-pools-memories-and-conflicts', 'in place'],
  ['0006-oauth', 'in place'],
  ['0006-oauth', 'through a backup'],
];

withServers.for(EARLIER)(
  'what schema %s stored is still recalled, reported and compared, upgraded %s',
  async ([schema, way]) => {
    const [data, database] = [temporaryFolder(), await createDatabase(servers.postgresUrl)];
    onTestFinished(() => rmSync(data, { recursive: true }));
    async function withDaemon(url, work) {
      const daemon = await startDaemon(data, ['--database-url', url, '--nats-url', servers.natsUrl]);
      return work(createClient(daemon.url, addressOf(daemon).adminToken)).finally(() => daemon.stop());
    }

    const before = await withDaemon(database, async (call) => {
      await call('pool_create', { name: 'old', mode: 'FULL' });
      for (const text of [...CACHE, INTERVAL[0], CARDS[0]]) await call('remember', { text, wait_ms: 60_000 });
      const { id } = await call('remember', { text: CARDS[1], wait_ms: 60_000 });
      await call('fact_invalidate', { id });
      return (await call('conflict_check', {})).conflicts;
    });
    expect(before).toHaveLength(1);

    await withDaemon(await WAYS[way](await copyAsOf(schema, database), data, schema), async (call) => {
      expect((await call('conflict_check', {})).conflicts).toEqual(before);
      expect((await call('recall', { query: 'mailer' })).results[0].text).toBe(INTERVAL[0]);
      await expect.poll(() => call('freshness', {})).toMatchObject({ unindexed: 0 });
      const { conflicts } = await call('remember', { text: INTERVAL[1], wait_ms: 60_000 });
      expect(conflicts).toMatchObject([{ a: { text: INTERVAL[0] } }]);

      const [{ id }] = (await call('conflict_check', { status: 'resolved' })).conflicts;
      await call('conflict_undo', { id });
      expect((await call('conflict_get', { id })).conflict.status).toBe('open');
    });
  },
);
