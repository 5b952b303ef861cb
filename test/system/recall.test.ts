import { rmSync } from 'node:fs';
import { createClient } from '@lorepool/client';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { answerAll } from '../../tools/eval/recall/answer';
import { scoreOf } from '../../tools/eval/recall/score';
import { findSearchSets } from '../../tools/eval/recall/sets';
import { addressOf, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { createDatabase, query } from '../support/servers';
import { servers, withServers } from '../support/stores';

test("on the project's own set it beats either half, and an identifier wins among 200 like it", async () => {
  const [{ pools }] = findSearchSets('tools/eval/sets');
  const codes = Array.from({ length: 200 }, (_, n) => `ERR_LEASE_${300 + n}`);
  const alike = {
    name: 'alike',
    memories: [...codes, 'ERR_LEASE_4090', 'ERR_LEASE_409_RETRY'].map((id) => ({
      id,
      text: `${id} means a lost lease.`,
    })),
    questions: [
      'ERR_LEASE_409',
      'err_lease_409',
      'LEASE_409 ERR_LEASE_409',
      'Why do I get ERR_LEASE_409 after a restart?',
    ].map((query) => ({ query, relevant: ['ERR_LEASE_409'], kind: 'identifier' })),
  };
  const answers = await answerAll([...pools, alike], 'mpnet');
  const hitOf = (method) =>
    scoreOf(answers.filter((one) => one.method === method && one.pool !== 'alike')).hit;
  expect(hitOf('lorepool')).toBeGreaterThan(Math.max(0.79, hitOf('BM25 alone'), hitOf('vectors alone')));

  const own = answers.filter(({ method }) => method === 'lorepool');
  expect(scoreOf(own.filter(({ kind }) => kind === 'identifier'))).toMatchObject({
    first: 14,
    questions: 14,
  });
  expect(own.filter(({ relevant, fits }) => relevant.length === 0 && !fits).length).toBeGreaterThanOrEqual(9);
});

withServers('a change of embedder is made in the background, resumes, and recall goes on', async () => {
  const [data, database] = [temporaryFolder(), await createDatabase(servers.postgresUrl)];
  onTestFinished(() => rmSync(data, { recursive: true }));
  async function start(embedder, only) {
    const flags = [
      '--database-url',
      database,
      '--nats-url',
      servers.natsUrl,
      '--embedder',
      embedder,
      '--only',
      only,
    ];
    const daemon = await startDaemon(data, flags);
    onTestFinished(() => daemon.stop());
    return daemon;
  }
  const clientOf = (daemon) => createClient(daemon.url, addressOf(daemon).adminToken);
  const ask = async (call) => {
    const { results, notices, method } = await call('recall', { query: 'baking bread' });
    return { first: results[0].text, method, smaller: /smaller/.test(notices.join()) };
  };
  const found = { first: 'The sourdough needs a hot oven.', method: 'hybrid' };

  const before = await start('minilm', 'gateway,pools');
  await clientOf(before)('pool_create', { name: 'team', mode: 'FULL' });
  const items = [found.first, ...Array.from({ length: 99 }, (_, n) => `Worker ${n} polls its queue.`)];
  await clientOf(before)('remember_many', { items: items.map((text) => ({ text })) });
  expect(await ask(clientOf(before))).toEqual({ ...found, smaller: false });
  await before.stop();

  const call = clientOf(await start('mpnet', 'gateway'));
  const unindexed = async () => (await call('freshness', {})).unindexed;
  expect(await unindexed()).toBe(100);
  expect(await ask(call)).toEqual({ ...found, smaller: true });

  // A lock on the last one keeps the first pass from ending before it is killed.
  const holder = new pg.Client(database);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query(`update memory set status = 'invalid' where text like 'Worker 0 %'`);
  await holder.query(`begin; select from memory where status = 'invalid' for update`);
  const killed = await start('mpnet', 'pools');
  await expect.poll(unindexed).toBe(1);
  await killed.stop('SIGKILL');
  await holder.query('rollback');
  const versions = () => query(database, `select xmin::text from memory where status = 'active' order by id`);
  const done = await versions();

  await start('mpnet', 'pools');
  await expect.poll(unindexed).toBe(0);
  expect(await versions()).toEqual(done);
  expect(await ask(call)).toEqual({ ...found, smaller: false });
});
