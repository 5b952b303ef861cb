import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { createClient } from '@lorepool/client';
import { reachEmbedded, reachPostgres } from '@lorepool/store';
import { sql } from 'kysely';
import { expect, onTestFinished } from 'vitest';
import { archiveText, readArchive } from '../../libs/store/src/backup/archive';
import { recordOf } from '../formats/fixture';
import { lorepool } from './daemon';
import { temporaryFolder } from './processes';
import { createDatabase, query } from './servers';
import { PGLITE_WORKER, servers } from './stores';

export function scratchFolder() {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function succeeds(...args) {
  const { code, stdout, stderr } = await lorepool([...args, '--json']).ended;
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** What it says as it exits 2. */
export async function fails(...args) {
  const { code, stderr } = await lorepool(args).ended;
  expect(code, stderr).toBe(2);
  return stderr;
}

/** As a managed Postgres gives one: the extension is there, and its owner is no superuser. */
export async function ordinaryDatabase() {
  const superuserUrl = await createDatabase(servers.postgresUrl);
  const username = `owner_${randomUUID().slice(0, 8)}`;
  await query(
    superuserUrl,
    `create extension vector; create role ${username} login;
    alter role ${username} set datestyle = 'SQL, DMY'; alter role ${username} set extra_float_digits = 0;
    alter database ${new URL(superuserUrl).pathname.slice(1)} owner to ${username}`,
  );
  return { url: Object.assign(new URL(superuserUrl), { username }).href, superuserUrl };
}

/** `place` is a URL, or a data folder with no daemon. */
export async function within(place, work) {
  const { db, close } = await (place.startsWith('postgres:')
    ? reachPostgres(place)
    : reachEmbedded(place, PGLITE_WORKER));
  return work(db).finally(close);
}

/** Every row, sequence, index, constraint and trigger, read without the code that is under test. */
export const everythingIn = (place) =>
  within(place, async (db) => {
    const lines = async (select) =>
      (await sql.raw(select).execute(db)).rows.map((row) => Object.values(row).join(' ')).sort();
    await lines(`set timezone = 'UTC'`);
    await lines(`set datestyle = 'ISO'`);
    await lines('set extra_float_digits = 3');
    const own = `'public'::regnamespace`;
    const state = {
      sequences: await lines('select sequencename, last_value::text from pg_sequences'),
      indexes: await lines(
        `select indexdef from pg_indexes where schemaname = 'public' and tablename !~ 'kysely'`,
      ),
      keys: await lines(
        `select pg_get_constraintdef(oid) from pg_constraint where contype = 'f' and connamespace = ${own}`,
      ),
      triggers: await lines(
        'select pg_get_triggerdef(oid), tgenabled::text from pg_trigger where not tgisinternal',
      ),
    };
    for (const table of await lines(`select tablename from pg_tables where schemaname = 'public'`))
      state[table] = await lines(`select whole::text from "${table}" whole`);
    return state;
  });

/** A copy with other entries, and the checksum that fits them. */
export async function rewriteArchive(from, to, change) {
  async function* batches() {
    let table;
    for await (const entry of readArchive(from)) yield change(entry, (table = entry.table ?? table));
  }
  writeFileSync(to, gzipSync(await text(archiveText(batches())), { level: 1 }));
  return to;
}

/** The daemon says what the fixture's did, and finishes the work that that one left. */
export async function expectAnswersOf(format, { url }) {
  const { tokens, answers } = recordOf(format);
  for (const { person, operation, input, reply } of answers)
    expect(await createClient(url, tokens[person])(operation, input), operation).toMatchObject(reply);
  await expect(createClient(url, tokens.revoked)('whoami', {})).rejects.toMatchObject({
    code: 'unauthenticated',
  });

  const ana = createClient(url, tokens.ana);
  await expect
    .poll(() => ana('conflict_check', { pool: 'late' }), { timeout: 150_000 })
    .toMatchObject({ unchecked: 0, conflicts: [{}, {}, {}] });
  const { results } = await ana('recall', { pool: 'team', query: 'On which day do we deploy?' });
  expect(results[0].text).toBe('Releases ship on Thursdays.');
  const { conflicts } = await ana('remember', {
    pool: 'team',
    text: 'The mailer polls its queue every 45 seconds.',
    wait_ms: 60_000,
  });
  expect(conflicts).toHaveLength(1);
}
