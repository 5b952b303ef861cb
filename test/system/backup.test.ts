// backup-refusals.test.ts has what is refused, and formats.test.ts the data of earlier releases.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createClient } from '@lorepool/client';
import { dump } from '@lorepool/store';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { contentsOf, filesOf, recordOf, unpackFolder } from '../formats/fixture';
import { everythingIn, expectAnswersOf, fails, ordinaryDatabase } from '../support/backups';
import { scratchFolder, succeeds, within } from '../support/backups';
import { addressOf, startDaemon } from '../support/daemon';
import { createDatabase, query } from '../support/servers';
import { servers, withServers } from '../support/stores';

const FIXTURE = filesOf(1).archive;
const modeOf = (path) => statSync(path).mode & 0o777;

async function serve(data, ...args) {
  const daemon = await startDaemon(data, ['--embedder', 'minilm', ...args]);
  onTestFinished(() => daemon.stop());
  return daemon;
}

/** Less what a restore makes anew: the stream's name, the migrations' times, and what one server derives. */
function kept(state) {
  const anew = {
    kysely_migration: undefined,
    kysely_migration_lock: undefined,
    judge: [],
    search_change: [],
  };
  return { ...state, ...anew, deployment: state.deployment.map((row) => row.replace(/^\(\w+/, '')) };
}

withServers('embedded data moves to Postgres and back, to the last digit', async () => {
  const scratch = scratchFolder();
  const [data, back, there, again] = ['data', 'back', 'there.gz', 'again.gz'].map((name) =>
    join(scratch, name),
  );
  const { url } = await ordinaryDatabase();
  await succeeds('restore', FIXTURE, '--data', data);
  await within(data, (db) =>
    sql`update outbox set failures = 6, dead_at = now(), last_error = '' where id = (select min(id) from outbox)`.execute(
      db,
    ),
  );
  const original = await everythingIn(data);
  expect(original.triggers).not.toEqual([]);

  await succeeds('backup', there, '--data', data);
  const { notices } = await succeeds('restore', there, '--data', data, '--database-url', url);
  expect(notices.join()).toMatch(/admin.token still works[^]*1 webhook/);
  const onPostgres = await everythingIn(url);
  expect(kept(onPostgres)).toEqual(kept(original));
  expect(onPostgres.deployment).not.toEqual(original.deployment);

  await succeeds('backup', again, '--database-url', url);
  await unpackFolder(1, back);
  writeFileSync(join(back, 'admin.token'), readFileSync(join(data, 'admin.token')));
  expect(await fails('restore', again, '--data', back)).toMatch(/already holds data.*--replace/);
  await succeeds('restore', again, '--data', back, '--replace');
  expect(kept(await everythingIn(back))).toEqual(kept(original));
});

withServers('a daemon on restored Postgres answers as before, on a stream of its own', async () => {
  const [data, url] = [scratchFolder(), await createDatabase(servers.postgresUrl)];
  await succeeds('restore', FIXTURE, '--data', data, '--database-url', url);
  const [{ id }] = await query(url, 'select id from deployment');
  expect(id).not.toBe((await contentsOf(FIXTURE)).tables.deployment[0].id);

  const daemon = await serve(data, '--database-url', url, '--nats-url', servers.natsUrl);
  await expectAnswersOf(1, daemon);
  expect(modeOf(join(data, 'admin.token'))).toBe(0o600);
  expect(await createClient(daemon.url, addressOf(daemon).adminToken)('whoami', {})).toMatchObject({
    admin: true,
  });

  const { file, rows } = await succeeds('backup', scratchFolder(), '--database-url', url);
  expect(rows.memory).toBe((await query(url, 'select from memory')).length);
  expect(await fails('restore', file, '--data', data, '--database-url', url, '--replace')).toMatch(
    /is in use by lorepool/,
  );
  // What the move to Postgres left behind must not pass for today's data.
  await unpackFolder(1, data);
  expect(await fails('backup', scratchFolder(), '--data', data)).toMatch(/give its --database-url/);
});

test('a running embedded daemon is backed up by its owner while people write', async () => {
  const scratch = scratchFolder();
  // Too long for a socket's path.
  const data = join(scratch, 'long'.repeat(30));
  await unpackFolder(1, data);
  const daemon = await serve(data);
  expect(modeOf(join(data, 'backup'))).toBe(0o700);

  const ana = createClient(daemon.url, recordOf(1).tokens.ana);
  const acknowledged = [];
  const write = async () => {
    const text = `The counter stands at ${acknowledged.length}.`;
    acknowledged.push((await ana('remember', { pool: 'notes', key: 'counter', text, wait_ms: 0 })).id);
  };
  await write();
  const backups = scratchFolder();
  let done = false;
  const taking = succeeds('backup', backups, '--data', data).finally(() => (done = true));
  while (!done) await write();

  const { file } = await taking;
  expect(readdirSync(backups)).toEqual([expect.stringMatching(/^lorepool-\d{8}T\d{6}Z\.jsonl\.gz$/)]);
  expect(modeOf(file)).toBe(0o600);
  const { memory, succession } = (await contentsOf(file)).tables;
  const counters = memory.filter(({ key }) => key === 'counter');
  const ids = counters.map(({ id }) => id).sort();
  expect(ids).toEqual(acknowledged.slice(0, Math.max(1, ids.length)));
  expect(counters.filter(({ status }) => status === 'active')).toMatchObject([{ id: ids.at(-1) }]);
  expect(succession.filter(({ predecessor_id: id }) => ids.includes(id))).toHaveLength(ids.length - 1);

  expect(await fails('restore', file, '--data', data, '--replace')).toMatch(/A daemon runs on/);
  // A kill leaves the socket and the address behind.
  await daemon.stop('SIGKILL');
  expect(existsSync(join(data, 'backup/socket'))).toBe(true);
  await succeeds('backup', file, '--data', data, '--force');
  expect((await contentsOf(file)).tables.memory.map(({ id }) => id)).toEqual(
    expect.arrayContaining(acknowledged),
  );
});

/** Changes the first table and the last one that is read, after the dump has begun. */
async function expectOneInstant(reader, writer, sharedConnection) {
  const texts = dump(reader, { release: 'test', sharedConnection });
  let text = (await texts.next()).value;
  await sql`delete from audit`.execute(writer);
  await sql`delete from webhook`.execute(writer);
  await expect(sql`select 1 / 0`.execute(writer)).rejects.toThrow();
  for await (const more of texts) text += more;

  const file = join(scratchFolder(), 'backup.gz');
  writeFileSync(file, gzipSync(text));
  const [{ tables }, before] = await Promise.all([file, FIXTURE].map(contentsOf));
  expect(tables.audit).toEqual(expect.arrayContaining(before.tables.audit));
  expect(tables.webhook).toEqual(before.tables.webhook);
}

test('on one shared connection, others go on during a backup, which still shows one instant', async () => {
  const data = scratchFolder();
  await unpackFolder(1, data);
  await within(data, async (db) => {
    await expectOneInstant(db, db, true);
    const abandoned = dump(db, { release: 'test', sharedConnection: true });
    const cursors = async () => (await sql`select from pg_cursors where is_holdable`.execute(db)).rows.length;
    await abandoned.next();
    expect(await cursors()).toBeGreaterThan(0);
    await abandoned.return();
    expect(await cursors()).toBe(0);
  });
});

withServers('on Postgres too', async () => {
  const url = await createDatabase(servers.postgresUrl);
  await succeeds('restore', FIXTURE, '--data', scratchFolder(), '--database-url', url);
  await within(url, (reader) => within(url, (writer) => expectOneInstant(reader, writer, false)));
});
