// tsx test/benchmarks/graph.ts [MEMORIES]
// It fills the store directly and runs the operation in this process: no model has a part in the graph.
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { extract, graphWrites } from '@lorepool/graph';
import { authenticate, runOperation } from '@lorepool/operations';
import { newId, openEmbedded, writeTogether } from '@lorepool/store';
import { sql } from 'kysely';
import { lorepool, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { median } from './median';

const LARGE = Number(process.argv[2] ?? 20_000);
const ROUNDS = 7;
const QUESTIONS = {
  'a name in a few memories': { name: 'billing7-api' },
  'a hub in every memory': { name: 'Postgres' },
  'that hub at depth 3, limit 50': { name: 'Postgres', depth: 3, limit: 50 },
  'no name': {},
  'an unknown name': { name: 'biling7 service' },
};

const textOf = (n) =>
  `billing${n >> 2}-api calls search${n % 300}-worker and writes audit events to Postgres. ` +
  `The retry limit is set in config/team${n % 40}/limits.yaml.`;

async function timed(work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return median(times);
}

async function grow(db, from, to) {
  const { poolId, personId } = await db.selectFrom('member').selectAll().executeTakeFirstOrThrow();
  const alike = {
    poolId,
    authorId: personId,
    visibility: 'shared',
    status: 'active',
    tags: [],
    checked: true,
  };
  await db.transaction().execute(async (trx) => {
    for (let n = from; n < to; n++) {
      const memory = { id: newId('mem'), text: textOf(n), kind: n % 5 === 0 ? 'decision' : 'fact' };
      const order = { seq: n, acceptOrder: n, affirmedOrder: n, asOf: new Date(), textHash: memory.id };
      await trx
        .insertInto('memory')
        .values({ ...alike, ...order, ...memory })
        .execute();
      await writeTogether(trx, graphWrites({ ...memory, poolId: alike.poolId }));
    }
  });
  // As the daemon does every few minutes.
  await sql`vacuum analyze`.execute(db);
}

const line = (what, small, large) =>
  console.log(
    `${what.padEnd(32)} ${small.toFixed(1)} ms, then ${large.toFixed(1)} ms: ${(large / small).toFixed(1)} times`,
  );

const prose = (length) =>
  Array.from({ length: length / 100 }, (_, n) => textOf(n))
    .join(' ')
    .slice(0, length);
const [short, long] = [prose(6400), prose(64_000)];
extract({ text: long });
console.log(`extracting two sentences: ${(await timed(() => extract({ text: textOf(1) }))).toFixed(2)} ms`);
line(
  'extracting 6.4 KB and 64 KB',
  await timed(() => extract({ text: short })),
  await timed(() => extract({ text: long })),
);

const data = temporaryFolder();
const daemon = await startDaemon(data);
await lorepool(['--admin', '--data', data, 'pool', 'create', 'busy', '--mode', 'full']).ended;
await daemon.stop();
const store = await openEmbedded({
  dataFolder: data,
  workerFile: resolve('dist/pglite-worker.js'),
  log: console.error,
});
try {
  const { db } = store;
  const access = await authenticate(db, readFileSync(join(data, 'admin.token'), 'utf8').trim());
  const askAll = async () => {
    const times = [];
    for (const input of Object.values(QUESTIONS))
      times.push(await timed(() => runOperation({ db, access }, 'graph_explore', input)));
    return times;
  };
  await grow(db, 0, LARGE / 10);
  const before = await askAll();
  await grow(db, LARGE / 10, LARGE);
  const after = await askAll();
  console.log(`graph_explore with ${LARGE / 10} and ${LARGE} memories:`);
  Object.keys(QUESTIONS).forEach((question, index) => line(question, before[index], after[index]));
} finally {
  await store.close();
  rmSync(data, { recursive: true });
}
