import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { openEmbedded, openPostgres } from '@lorepool/store';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/processes';
import { createDatabase, query } from '../support/servers';
import { PGLITE_WORKER, servers, withServers } from '../support/stores';

describe('PGlite', () => {
  const dataFolder = temporaryFolder();
  const [workerFile, syncLog] = [join(dataFolder, 'watched-worker.mjs'), join(dataFolder, 'syncs')];
  const open = () => openEmbedded({ dataFolder, workerFile, log: console.error });
  const addPerson = (db, name) => db.insertInto('person').values({ id: name, name }).execute();
  let store;

  beforeAll(async () => {
    // The real worker, with a note of each file that it syncs.
    writeFileSync(
      workerFile,
      `import fs from 'node:fs';
       const { fsyncSync } = fs;
       fs.fsyncSync = (fd) => { fsyncSync(fd); fs.appendFileSync(${JSON.stringify(syncLog)}, fs.fstatSync(fd).size + '\\n'); };
       await import(${JSON.stringify(pathToFileURL(PGLITE_WORKER))});`,
    );
    store = await open();
  });
  afterAll(() => store.close().then(() => rmSync(dataFolder, { recursive: true })));

  test('a table that has grown gets its statistics soon', async () => {
    await sql`create table grown as select generate_series(1, 10000) as n`.execute(store.db);
    const estimate = sql`select reltuples::int as rows from pg_class where relname = 'grown'`;
    await expect.poll(async () => (await estimate.execute(store.db)).rows).toEqual([{ rows: 10000 }]);
  });

  test('syncs its write-ahead log before a commit returns', async () => {
    const { rows } = await sql`select setting from pg_settings where name = 'wal_segment_size'`.execute(
      store.db,
    );
    writeFileSync(syncLog, '');
    await addPerson(store.db, 'ana');
    expect(readFileSync(syncLog, 'utf8').split('\n')).toContain(rows[0].setting);
  });

  test('leaves the event loop free during a query', async () => {
    const slow = sql`select pg_sleep(1)`.execute(store.db).then(() => 'the query');
    expect(await Promise.race([slow, sleep(50, 'the timer')])).toBe('the timer');
    await slow;
  });

  test("keeps a query out of another's transaction", async () => {
    let outside;
    const failing = store.db.transaction().execute(async (trx) => {
      await addPerson(trx, 'undone');
      outside = addPerson(store.db, 'kept');
      await addPerson(trx, 'undone');
    });
    await expect(failing).rejects.toMatchObject({ code: '23505' });
    await outside;
    const people = await store.db
      .selectFrom('person')
      .select('name')
      .where('name', 'in', ['kept', 'undone'])
      .execute();
    expect(people).toEqual([{ name: 'kept' }]);
  });

  test('is locked while it is open, and the same when opened again', async () => {
    await expect(open()).rejects.toThrow(/is locked/);
    const { deployment } = store;
    await store.close();
    store = await open();
    expect(store.deployment).toEqual(deployment);
  });
});

withServers('copies that start at once on an empty Postgres share one deployment', async () => {
  const url = await createDatabase(servers.postgresUrl);
  const stores = await Promise.all(Array.from({ length: 8 }, () => openPostgres(url)));
  expect(new Set(stores.map(({ deployment }) => deployment.id)).size).toBe(1);
  await Promise.all(stores.map(({ close }) => close()));
});

withServers('a database that a newer release has migrated is refused', async () => {
  const url = await createDatabase(servers.postgresUrl);
  await (await openPostgres(url)).close();
  await query(url, `insert into kysely_migration values ('9999-future', '2099-01-01')`);
  await expect(openPostgres(url)).rejects.toMatchObject({
    code: 'setup',
    message: expect.stringMatching(/newer release/),
  });
});
