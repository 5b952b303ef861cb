import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openEmbedded } from '@lorepool/store';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { urlOfPostgres } from '../faults/deployment';
import { natsIn, postgresIn, withProxy } from '../faults/servers';
import { addressOf, cleanEnvironment, CLI, startDaemon } from '../support/daemon';
import { launch, temporaryFolder } from '../support/processes';
import { findBinaries, query } from '../support/servers';
import { mayMount, mountSmallDisk } from '../support/small-disk';
import { UNRELATED } from '../support/statements';
import { PGLITE_WORKER } from '../support/stores';
import { refusal, team } from '../support/team';

const [canMount, binaries] = [mayMount(), findBinaries()];
const FULL = { status: 503, code: 'unavailable', message: "The database's disk is full." };
const NOW = { wait_ms: 0 };
/** Goes to the write-ahead log and nowhere else. */
const LOG_40_MB = `select pg_logical_emit_message(true, 'test', repeat('x', 1000000)) from generate_series(1, 40)`;

function smallDisk(megabytes) {
  const disk = mountSmallDisk(megabytes);
  onTestFinished(disk.unmount);
  return disk;
}

describe.skipIf(!canMount)('embedded', () => {
  test('a full disk refuses changes, while reading, revoking and erasing go on', async () => {
    const [disk, logDisk] = [smallDisk(250), smallDisk(1)];
    const [data, log] = [join(disk.folder, 'data'), join(logDisk.folder, 'log')];
    writeFileSync(log, '');
    const serve = [process.execPath, CLI, 'serve', '--data', data, '--port', '0', '--embedder', 'minilm'];
    const daemon = launch('sh', ['-c', 'exec "$@" >> "$0" 2>&1', log, ...serve], { env: cleanEnvironment() });
    onTestFinished(() => daemon.stop('SIGKILL'));
    const logged = () => readFileSync(log, 'utf8');
    await expect
      .poll(() => /is ready at/.test(logged()) || !daemon.running(), { timeout: 180_000 })
      .toBe(true);
    expect(logged()).toMatch(/is ready at/);
    const [, url] = /is ready at (\S+)/.exec(logged());
    const { admin, ana } = await team('FULL', { ana: 'owner' }, {}, addressOf({ url, data }));
    const kept = await ana.remember(UNRELATED[0]);
    const unwanted = await ana.remember(UNRELATED[1]);
    const hasReserve = () => existsSync(join(data, 'reserve'));
    expect(hasReserve()).toBe(true);

    // Paused, or it could give up its reserve while the filler still takes every free byte.
    process.kill(daemon.pid, 'SIGSTOP');
    logDisk.fill(log);
    disk.fill();
    process.kill(daemon.pid, 'SIGCONT');
    expect(await refusal(ana.remember(UNRELATED[2]))).toMatchObject(FULL);
    expect(hasReserve()).toBe(false);
    expect((await ana.agent.recall(UNRELATED[0]))[0].id).toBe(kept.id);
    await admin('token_revoke', { id: ana.agent.tokenId });
    expect((await refusal(ana.agent.recall('mock-ups'))).status).toBe(401);
    await ana.call('memory_erase', { id: unwanted.id });
    expect(await refusal(ana.remember(UNRELATED[2]))).toMatchObject(FULL);

    truncateSync(log);
    disk.makeRoom();
    expect((await ana.remember(UNRELATED[3])).status).toBe('stored');
    expect(await ana.texts({ status: 'all' })).toEqual([UNRELATED[0], UNRELATED[3]]);
    await expect.poll(logged).toMatch(/disk has room again/);
    await expect.poll(hasReserve).toBe(true);
  }, 400_000);

  test('the database recovers from a panic on a full write-ahead log, with all that it committed', async () => {
    const disk = smallDisk(120);
    const open = () =>
      openEmbedded({ dataFolder: disk.folder, workerFile: PGLITE_WORKER, log: () => undefined });
    let store = await open();
    onTestFinished(() => store.close());
    const add = (db, id) => db.insertInto('person').values({ id, name: id }).execute();
    const names = async () =>
      (await store.db.selectFrom('person').select('id').orderBy('id').execute()).map(({ id }) => id);
    await add(store.db, 'ana');

    disk.fill();
    const panicking = store.db.transaction().execute(async (trx) => {
      await add(trx, 'ben');
      await sql.raw(LOG_40_MB).execute(trx);
    });
    await expect(panicking).rejects.toMatchObject({
      code: '53100',
      message: expect.stringMatching(/pg_wal/),
    });
    await expect(names()).rejects.toMatchObject({ code: '53100' });

    disk.makeRoom();
    await add(store.db, 'cho');
    expect(await names()).toEqual(['ana', 'cho']);

    await store.close();
    disk.fill();
    await expect(open()).rejects.toThrow(/its disk is full/);
    disk.makeRoom();
    store = await open();
    expect(await names()).toEqual(['ana', 'cho']);
  });
});

test.skipIf(!canMount || !binaries)(
  "nothing is lost when Postgres's tables, its write-ahead log or NATS's store run out of room",
  async () => {
    const [tables, wal, natsDisk] = [smallDisk(100), smallDisk(100), smallDisk(8)];
    const postgres = await withProxy(
      postgresIn(tables.folder, binaries, ['--waldir', join(wal.folder, 'wal')]),
    );
    const nats = await withProxy(natsIn(natsDisk.folder, binaries));
    onTestFinished(() =>
      Promise.all([postgres, nats].flatMap((server) => [server.close(), server.proxy.close()])),
    );
    await Promise.all([postgres.start(), nats.start()]);

    const data = temporaryFolder();
    const [databaseUrl, natsUrl] = [
      urlOfPostgres(postgres.proxy.port),
      `nats://127.0.0.1:${nats.proxy.port}`,
    ];
    const args = ['--database-url', databaseUrl, '--nats-url', natsUrl, '--embedder', 'minilm', '--only'];
    const daemons = await Promise.all(['gateway', 'pools'].map((only) => startDaemon(data, [...args, only])));
    onTestFinished(async () => {
      await Promise.all(daemons.map((daemon) => daemon.stop('SIGKILL')));
      rmSync(data, { recursive: true });
    });
    const { ana } = await team('FULL', { ana: 'writer' }, {}, addressOf(daemons[0]));
    const write = (text) => ana.remember(text, { ...NOW, idempotency_key: text });
    const writeSoon = (text) => expect.poll(async () => (await write(text)).status).toBe('stored');
    const first = await write(UNRELATED[0]);

    // Its command fits in a page that exists, and its vectors do not. So only `pools` meets the full disk.
    tables.fill();
    const long = UNRELATED.slice(5).join(' ');
    const accepted = write(long);
    await expect.poll(daemons[0].output).toMatch(/database's disk is full/);
    expect(await refusal(write(UNRELATED[1]))).toMatchObject(FULL);
    expect((await ana.recall(UNRELATED[0]))[0].id).toBe(first.id);
    tables.makeRoom();
    expect(['stored', 'queued']).toContain((await accepted).status);
    await writeSoon(UNRELATED[1]);

    wal.fill();
    await expect(query(databaseUrl, LOG_40_MB)).rejects.toMatchObject({ severity: 'PANIC', code: '53100' });
    await postgres.kill();
    expect((await refusal(write(UNRELATED[2]))).status).toBe(503);
    wal.makeRoom();
    await postgres.start();
    await writeSoon(UNRELATED[2]);

    // The first few may fit in the last page of the stream's file.
    natsDisk.fill();
    const items = Array.from({ length: 40 }, (_, number) => ({ text: `Locker ${number} is taken.` }));
    const batch = ana.call('remember_many', { items });
    await expect.poll(daemons[0].output).toMatch(/NATS did not take a message.*disk is full/);
    natsDisk.makeRoom();
    await nats.kill();
    await nats.start();
    await batch;

    const all = [...UNRELATED.slice(0, 3), long, ...items.map(({ text }) => text)];
    await expect.poll(() => ana.texts({ limit: 200 })).toEqual(all.sort());
  },
  400_000,
);
