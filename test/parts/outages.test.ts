// The faults that only a time limit ends. They wait side by side.
import { randomUUID } from 'node:crypto';
import { connectJetStream, consume, enqueue, startRelay } from '@lorepool/bus';
import { isConnectionFailure, lockPool, openPostgres } from '@lorepool/store';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { sql } from 'kysely';
import { describe, test } from 'vitest';
import { startProxy } from '../faults/proxy';
import { createDatabase } from '../support/servers';
import { servers } from '../support/stores';

async function open(onTestFinished) {
  const url = new URL(await createDatabase(servers.postgresUrl));
  const serverPort = Number(url.port);
  const proxy = await startProxy(() => serverPort);
  const { db, close } = await openPostgres(Object.assign(url, { host: `127.0.0.1:${proxy.port}` }).href);
  onTestFinished(() => close().then(proxy.close));
  return { db, proxy };
}

describe.skipIf(servers === undefined).concurrent('on Postgres and NATS', () => {
  test("a frozen transaction loses its pool's lock and its changes", async ({ expect, onTestFinished }) => {
    const { db } = await open(onTestFinished);
    await db.insertInto('pool').values({ id: 'pool', name: 'team', mode: 'FULL' }).execute();
    const frozen = db.transaction().execute(async (trx) => {
      await trx.updateTable('pool').set({ mode: 'ISOLATED' }).execute();
      await db.transaction().execute((other) => lockPool(other, 'pool'));
    });
    await expect(frozen).rejects.toSatisfy(isConnectionFailure);
    expect((await lockPool(db, 'pool')).mode).toBe('FULL');
  });

  test('a silent connection fails as an outage, and the next works', async ({ expect, onTestFinished }) => {
    const { db, proxy } = await open(onTestFinished);
    proxy.silence();
    await expect(sql`select 1`.execute(db)).rejects.toSatisfy(isConnectionFailure);
    expect((await sql`select 1 as one`.execute(db)).rows).toEqual([{ one: 1 }]);
  });

  test('a slow query is left to finish', async ({ expect, onTestFinished }) => {
    const { db } = await open(onTestFinished);
    expect((await sql`select 1 as one from pg_sleep(14)`.execute(db)).rows).toEqual([{ one: 1 }]);
  });

  test('the jobs of a purged stream are sent again', async ({ expect, onTestFinished }) => {
    const [{ db }, id, done] = [await open(onTestFinished), randomUUID(), []];
    const [bus, log] = [await connectJetStream(servers.natsUrl, id), () => undefined];
    const relay = startRelay({ db, bus, log });
    onTestFinished(() => relay.stop().then(bus.close));
    await enqueue(db, { topic: 'compare', ref: 'memory', personId: 'ana' });
    const job = db.selectFrom('outbox').select('sentAt');
    await expect.poll(async () => (await job.executeTakeFirst()).sentAt).not.toBeNull();

    const connection = await connect({ servers: servers.natsUrl });
    const { purged } = await (await jetstreamManager(connection)).streams.purge(`lorepool_${id}`);
    await connection.close();
    expect(purged).toBe(1);
    const handle = async ({ ref }) => void done.push(ref);
    onTestFinished((await consume({ db, bus, relay, log }, { topic: 'compare', handle })).stop);
    await expect.poll(() => done).toEqual(['memory']);
  });
});
