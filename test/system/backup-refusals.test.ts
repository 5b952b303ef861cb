import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { checkArchive } from '@lorepool/store';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { noteStore } from '../../services/cli/src/daemon/moved-mark';
import { filesOf, unpackFolder } from '../formats/fixture';
import { everythingIn, fails, ordinaryDatabase, rewriteArchive } from '../support/backups';
import { scratchFolder, succeeds, within } from '../support/backups';
import { lorepool } from '../support/daemon';
import { freePort } from '../support/processes';
import { query } from '../support/servers';
import { withServers } from '../support/stores';

const FIXTURE = filesOf(1).archive;
const BYTES = readFileSync(FIXTURE);
const TEXT = gunzipSync(BYTES).toString();

const flipped = (at) => BYTES.map((byte, index) => (index === at ? byte ^ 0x10 : byte));
const changed = (change) => rewriteArchive(FIXTURE, join(scratchFolder(), 'changed.gz'), change);
const withHeader = (more) => changed((entry) => [entry.migrations ? { ...entry, ...more(entry) } : entry]);

function saved(bytes) {
  const file = join(scratchFolder(), 'backup.gz');
  writeFileSync(file, bytes);
  return file;
}

test.for([
  ['an empty file', () => saved(''), /cut short|not a lorepool backup/],
  ['a file cut in half', () => saved(BYTES.subarray(0, BYTES.length / 2)), /damaged: it is cut short/],
  ['a file less its last byte', () => saved(BYTES.subarray(0, -1)), /damaged: it is cut short/],
  ['a flipped byte', () => saved(flipped(BYTES.length >> 1)), /damaged/],
  ['lines that stop early', () => saved(gzipSync(TEXT.replace(/.*\n$/, ''))), /cut short/],
  [
    'an edit that was zipped again',
    () => saved(gzipSync(TEXT.replace('Thursdays', 'Saturdays'))),
    /checksum/,
  ],
  ['two backups in one file', () => saved(Buffer.concat([BYTES, BYTES])), /follows its end/],
  ['a page of text', () => 'README.md', /not a lorepool backup/],
  ["another program's gzip", () => saved(gzipSync('{"id":1}\n')), /not a lorepool backup/],
  ['a folder', () => 'docs', /not a regular file/],
  ['a missing file', () => 'missing.gz', /cannot be read: ENOENT/],
  ['a later layout', () => withHeader(() => ({ lorepool_backup: 2 })), /newer release/],
  [
    'a later schema',
    () => withHeader(({ migrations }) => ({ migrations: [...migrations, '9999-later'] })),
    /newer release of lorepool, with the migration 9999-later/,
  ],
])('restore refuses %s before it touches anything', async ([, make, message]) => {
  const data = join(scratchFolder(), 'data');
  expect(await fails('restore', await make(), '--data', data)).toMatch(message);
  expect(existsSync(data)).toBe(false);
});

test('a flip or a cut anywhere is noticed', async () => {
  const file = saved(BYTES);
  expect((await succeeds('restore', file, '--check')).rows.vote).toBeGreaterThan(0);
  // The six bytes before the tenth hold gzip's time and system, which nothing reads.
  const places = Array.from({ length: 40 }, (_, step) => 10 + Math.floor((step * (BYTES.length - 20)) / 40));
  for (const at of [0, 1, 2, ...places, BYTES.length - 8, BYTES.length - 1]) {
    for (const bytes of [flipped(at), BYTES.subarray(0, at)]) {
      writeFileSync(file, bytes);
      await expect(checkArchive(file), `at ${at}`).rejects.toThrow(/damaged/);
    }
  }
});

/** Whole, but its memories have no authors: that shows only after every row is in. */
const unsound = () => changed((entry, table) => (table === 'person' && Array.isArray(entry) ? [] : [entry]));

function largeFilesIn(folder) {
  const sizeOf = (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  return readdirSync(folder, { recursive: true }).filter((name) => sizeOf(name) > 1e6).length;
}

test('a restore that fails or is killed leaves an embedded database as it was', async () => {
  const data = scratchFolder();
  await unpackFolder(1, data);
  const before = await everythingIn(data);
  expect(await fails('restore', await unsound(), '--data', data, '--replace')).toMatch(
    /The restore failed.*foreign key.*Nothing was changed/,
  );

  const long = await changed((entry, table) =>
    table === 'recall' && Array.isArray(entry) ? Array(200_000).fill(entry) : [entry],
  );
  const tables = join(data, 'pglite/base');
  const large = largeFilesIn(tables);
  const restoring = lorepool(['restore', long, '--data', data, '--replace']);
  onTestFinished(() => restoring.stop('SIGKILL'));
  // By then the old tables are dropped, and the new ones are filling.
  while (largeFilesIn(tables) === large && restoring.output() === '') await sleep(100);
  expect((await restoring.stop('SIGKILL')).code).toBe(null);
  expect(await everythingIn(data)).toEqual(before);
});

withServers('and a database on Postgres', async () => {
  const { url, superuserUrl } = await ordinaryDatabase();
  const to = ['--data', scratchFolder(), '--database-url', url];
  await succeeds('restore', FIXTURE, ...to);
  const before = await everythingIn(url);
  expect(await fails('restore', FIXTURE, ...to)).toMatch(/already holds data \(people: \d+/);
  expect(await fails('restore', await unsound(), ...to, '--replace')).toMatch(/foreign key/);

  // It is held where every row is in, and the first key comes back.
  await query(
    superuserUrl,
    `create schema test; grant usage on schema test to public;
    create function test.hold() returns event_trigger language plpgsql as $$ begin
      if current_query() ~ 'add constraint' then perform pg_advisory_xact_lock(1); end if; end $$;
    create event trigger hold on ddl_command_end execute function test.hold()`,
  );
  await within(superuserUrl, async (db) => {
    await sql`set application_name = test`.execute(db);
    await sql`select pg_advisory_lock(1)`.execute(db);
    const restoring = lorepool(['restore', FIXTURE, ...to, '--replace']);
    const waiting = sql`select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`;
    await expect.poll(async () => (await waiting.execute(db)).rows.length).toBe(1);
    await restoring.stop('SIGKILL');
  });
  expect(await everythingIn(url)).toEqual(before);
});

withServers("what lorepool did not make is never dropped, and doesn't spoil a backup", async () => {
  const [{ url }, other] = [await ordinaryDatabase(), await ordinaryDatabase()];
  const to = ['--data', scratchFolder(), '--database-url', url];
  await query(other.url, 'create table orders (id int)');
  expect(await fails('restore', FIXTURE, '--database-url', other.url, '--replace')).toMatch(
    /did not make: orders/,
  );
  expect(await fails('backup', scratchFolder(), '--database-url', other.url)).toMatch(
    /holds nothing of lorepool/,
  );

  await succeeds('restore', FIXTURE, ...to);
  await query(url, 'create table reports (id serial); insert into reports default values');
  const { file } = await succeeds('backup', scratchFolder(), ...to);
  expect(await fails('restore', file, ...to, '--replace')).toMatch(/did not make: reports/);
  await query(url, 'drop table reports');
  expect((await succeeds('restore', file, ...to, '--replace')).notices.at(-1)).toMatch(/Left out.*reports/);
});

test('data from a newer release is refused by serve and by restore, and stays as it is', async () => {
  const data = scratchFolder();
  await unpackFolder(1, data);
  await within(data, (db) => sql`insert into kysely_migration values ('9999-later', '2999')`.execute(db));
  const before = await everythingIn(data);
  const refusal = /newer release of lorepool, with the migration 9999-later. Nothing was changed/;
  expect(await fails('serve', '--data', data, '--port', 0)).toMatch(refusal);
  expect(await fails('restore', FIXTURE, '--data', data, '--replace')).toMatch(refusal);
  expect(await everythingIn(data)).toEqual(before);
});

test('a backup that cannot be made leaves no file, and the last one whole', async () => {
  const [data, file] = [scratchFolder(), saved(BYTES)];
  expect(await fails('backup', file, '--data', data)).toMatch(/exists.*--force/);
  expect(await fails('backup', file, '--data', data, '--force')).toMatch(/no embedded database/);
  expect(await fails('backup', join(data, 'missing/backup.gz'), '--data', data)).toMatch(/cannot be written/);
  expect(readdirSync(data)).toEqual([]);

  // A daemon that dies halfway, and then one that hangs.
  let finish = 'end';
  mkdirSync(join(data, 'backup'));
  const daemon = createServer((socket) => socket.on('error', () => undefined)[finish](TEXT.slice(0, 50_000)));
  onTestFinished(() => void daemon.close());
  await once(daemon.listen(join(data, 'backup/socket')), 'listening');
  expect(await fails('backup', file, '--data', data, '--force')).toMatch(/broke off/);

  finish = 'write';
  const files = () => readdirSync(join(file, '..'));
  const hanging = lorepool(['backup', file, '--data', data, '--force']);
  await expect.poll(files).toHaveLength(2);
  await hanging.stop('SIGINT');
  expect(files()).toEqual(['backup.gz']);
  expect(readFileSync(file).equals(BYTES)).toBe(true);
});

test('a database that is only inherited, empty or left behind is not taken for the one that was meant', async () => {
  const data = scratchFolder();
  const refusal = async (args, url) => {
    const { code, stderr } = await lorepool([...args, '--data', data], {
      env: { LOREPOOL_DATABASE_URL: url },
    }).ended;
    return code === 2 && stderr;
  };
  const [backup, url] = [
    ['backup', join(scratchFolder(), 'backup.gz')],
    `postgres://127.0.0.1:${await freePort()}/team`,
  ];
  expect(await refusal(['restore', FIXTURE, '--replace'], url)).toMatch(/would have Postgres replaced/);
  expect(await refusal(['serve', '--port', 0], '')).toMatch(/LOREPOOL_DATABASE_URL is empty/);

  mkdirSync(join(data, 'pglite'));
  await noteStore(data, url);
  for (const command of [backup, ['serve', '--port', 0], ['token', 'recover']])
    expect(await refusal(command, undefined)).toMatch(/last ran on Postgres/);
  const doctor = await lorepool(['--admin', 'doctor', '--data', data]).ended;
  expect(doctor.stdout).toMatch(/last ran on Postgres/);
});
