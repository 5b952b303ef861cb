import { randomUUID } from 'node:crypto';
import {
  connectJetStream,
  consume,
  createInProcessBus,
  enqueue,
  isDeadLetter,
  JobsInHand,
  startRelay,
  waitFor,
} from '@lorepool/bus';
import { LoreError } from '@lorepool/contract';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ENGINES, servers } from '../support/stores';

async function deleteStream(deploymentId) {
  const connection = await connect({ servers: servers.natsUrl });
  await (await jetstreamManager(connection)).streams.delete(`lorepool_${deploymentId}`);
  await connection.close();
}

const BUSES = [
  {
    name: 'in-process',
    engine: 'PGlite',
    open: async () => createInProcessBus(),
    lose: async () => undefined,
  },
  {
    name: 'JetStream',
    engine: 'Postgres',
    open: (id) => connectJetStream(servers.natsUrl, id),
    lose: deleteStream,
  },
];

for (const { name, engine, open, lose } of BUSES) {
  describe.skipIf(engine === 'Postgres' && servers === undefined)(`the ${name} bus`, () => {
    let store;
    beforeAll(async () => (store = await ENGINES[engine]()));
    afterAll(() => store.close());

    const jobs = () => store.db.selectFrom('outbox').selectAll().orderBy('id').execute();
    const add = async (refs, topic = 'compare') => {
      for (const ref of refs) await enqueue(store.db, { topic, ref, personId: ref.split(' ')[0] });
    };

    /** One process's messaging, on a queue that no other test uses. */
    async function start(id = randomUUID()) {
      const [bus, lines, subscriptions] = [await open(id), [], []];
      const log = (line) => lines.push(line);
      const relay = startRelay({ db: store.db, bus, log });
      const stop = async () => {
        subscriptions.forEach((subscription) => subscription.stop());
        await relay.stop();
        await bus.close();
      };
      onTestFinished(() => stop().then(() => store.db.deleteFrom('outbox').execute()));
      const work = async (handle, options, inHand) => {
        const subscription = await consume(
          { db: store.db, bus, relay, log, jobs: inHand },
          { topic: 'compare', handle, backoffMs: [50, 300], ...options },
        );
        subscriptions.push(subscription);
        return subscription;
      };
      return { id, bus, lines, work, stop };
    }

    test('gives each job to one of several consumers, and leaves nothing behind', async () => {
      const { work } = await start();
      const done = [];
      const refs = Array.from({ length: 30 }, (_, n) => `person${n % 3} ${n}`);
      await work(async ({ ref }) => void done.push(ref), { concurrency: 2 });
      await work(async ({ ref }) => void done.push(ref));
      await add(refs);
      await expect.poll(jobs).toEqual([]);
      expect(done.sort()).toEqual(refs.sort());
    });

    test('never sends the job of a transaction that rolled back', async () => {
      const { work } = await start();
      const done = [];
      await work(async ({ ref }) => void done.push(ref));
      const failing = store.db.transaction().execute(async (trx) => {
        await enqueue(trx, { topic: 'compare', ref: 'undone', personId: 'ana' });
        throw new Error('no');
      });
      await expect(failing).rejects.toThrow('no');
      await add(['kept']);
      await expect.poll(jobs).toEqual([]);
      expect(done).toEqual(['kept']);
    });

    test('backs off, keeps a dead letter without holding up the rest, and revives it at the next start', async () => {
      const { work, lines } = await start();
      const tries = [];
      const first = await work(async ({ ref }) => {
        if (ref !== 'ana bad') return;
        tries.push(Date.now());
        throw new Error('it broke');
      });
      await add(['ana bad', 'ana good']);
      await expect.poll(() => isDeadLetter(store.db, 'ana bad')).toBe(true);
      await expect.poll(jobs).toMatchObject([{ ref: 'ana bad', failures: 3, lastError: 'it broke' }]);
      expect(tries).toHaveLength(3);
      expect(tries[2] - tries[1]).toBeGreaterThanOrEqual(290);
      await expect.poll(() => lines.join()).toMatch(/Gave up on compare for ana bad: it broke/);

      first.stop();
      const done = [];
      await work(async ({ ref }) => void done.push(ref));
      await expect.poll(() => done).toEqual(['ana bad']);
    });

    test("does not count an outage against a job's tries", async () => {
      const { work } = await start();
      let tries = 0;
      const handle = async () => {
        if (++tries < 3) throw new LoreError('unavailable', 'Down.', { hint: '' });
      };
      await work(handle, { backoffMs: [] });
      await add(['ana 1']);
      await expect.poll(jobs).toEqual([]);
      expect(tries).toBe(3);
    });

    test('gives a job that is handed back to another consumer, and counts no failure of the first', async () => {
      const { work } = await start();
      const inHand = new JobsInHand();
      let fail;
      const first = await work(() => new Promise((_resolve, reject) => (fail = reject)), {}, inHand);
      await add(['ana 1']);
      await expect.poll(() => fail).toBeDefined();
      first.stop();
      expect(inHand.handBack()).toBe(1);
      fail(new Error('the store was closed'));

      const failures = [];
      await work(async (job) => void failures.push(job.failures));
      await expect.poll(jobs).toEqual([]);
      expect(failures).toEqual([0]);
    });

    test("keeps a batch in order, and lets people's backlogs take turns", async () => {
      await add(['ana 1', 'ana 2', 'ana 3', 'ana 4', 'ben 1', 'ben 2'], 'commit_background');
      const { work } = await start();
      const done = [];
      await work(async ({ ref }) => void done.push(ref), { topic: 'commit_background' });
      await expect.poll(jobs).toEqual([]);
      expect(done.slice(0, 2)).toEqual(['ana 1', 'ben 1']);
      expect(done.filter((ref) => ref.startsWith('ana'))).toEqual(['ana 1', 'ana 2', 'ana 3', 'ana 4']);
    });

    test('finishes the work from the store alone after the queue is lost', async () => {
      const before = await start();
      await add(['ana 1', 'ana 2']);
      await expect
        .poll(async () => (await jobs()).map(({ sentAt }) => sentAt !== null))
        .toEqual([true, true]);
      await before.stop();
      await lose(before.id);

      const done = [];
      await (await start(before.id)).work(async ({ ref }) => void done.push(ref));
      await expect.poll(() => done).toEqual(['ana 1', 'ana 2']);
    });

    test('goes on when the queue is lost under a running consumer', async () => {
      const { id, work } = await start();
      const done = [];
      await work(async ({ ref }) => {
        if (done.push(ref) === 1) await lose(id);
      });
      await add(['ana 1', 'ana 2', 'ana 3']);
      await expect.poll(jobs).toEqual([]);
      expect(new Set(done)).toEqual(new Set(['ana 1', 'ana 2', 'ana 3']));
    });

    test('broadcasts the id of finished work, and a wait for one that never comes ends', async () => {
      const { bus, work } = await start();
      const heard = [];
      bus.onBroadcast((id) => heard.push(id));
      await work(async () => undefined);
      await add(['ana 1']);
      expect(await waitFor(bus, 'ana 1', 60_000, async () => heard[0])).toBe('ana 1');
      expect(await waitFor(bus, 'ben 1', 50, async () => undefined)).toBeUndefined();
    });
  });
}
