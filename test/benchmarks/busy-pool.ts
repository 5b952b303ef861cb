// Fills the store directly, with made-up vectors and verdicts: the models would need hours, and are not measured.
import { resolve } from 'node:path';
import { createClient } from '@lorepool/client';
import { commitChange, proposeChanges } from '@lorepool/memories';
import { conflictIdOf, openEmbedded, toVector } from '@lorepool/store';
import { sql } from 'kysely';
import { addressOf, startDaemon } from '../support/daemon';

const DIMENSIONS = 384;

/** A daemon on `data` whose pool `busy` has `size` proposals and conflicts, and ten times as many memories. */
export async function startBusyDaemon(data, size) {
  const empty = await startDaemon(data);
  const admin = createClient(empty.url, addressOf(empty).adminToken);
  await admin('user_create', { name: 'writer' });
  await admin('pool_create', { name: 'busy', mode: 'PROTECTED' });
  await admin('member_add', { pool: 'busy', user: 'writer', role: 'writer' });
  await empty.stop();

  const store = await openEmbedded({
    dataFolder: data,
    workerFile: resolve('dist/pglite-worker.js'),
    log: console.error,
  });
  await store.db.transaction().execute((trx) => fill(trx, size));
  // As the daemon does every few minutes.
  await sql`vacuum analyze`.execute(store.db);
  await store.close();
  return startDaemon(data);
}

async function fill(trx, size) {
  const { id: poolId } = await trx.selectFrom('pool').select('id').executeTakeFirstOrThrow();
  const writer = await trx
    .selectFrom('person')
    .select('id')
    .where('name', '=', 'writer')
    .executeTakeFirstOrThrow();
  let written = 0;
  function change() {
    const text = `Worker ${++written} polls its queue every ${written % 90} seconds, and retries a failed job twice.`;
    const embedding = toVector(Float32Array.from({ length: DIMENSIONS }, () => Math.random() - 0.5));
    const passage = {
      model: 'none',
      spanStart: 0,
      spanEnd: text.length,
      embedding,
      identifiers: [],
      shape: null,
      namesOccasion: false,
    };
    const content = {
      text,
      kind: 'fact',
      title: null,
      tags: [],
      key: null,
      scope: null,
      source: null,
      paths: [],
      rejected: false,
      asOf: new Date(),
    };
    const by = { personId: writer.id, tokenLabel: 'editor' };
    return {
      action: 'add',
      poolId,
      visibility: 'shared',
      by,
      acceptOrder: 0,
      targets: [],
      addition: { content, passages: { sentences: [passage] } },
    };
  }
  const clash = (aId, bId, n) =>
    trx
      .insertInto('conflict')
      .values({
        id: conflictIdOf(aId, bId),
        poolId,
        aId,
        bId,
        status: 'open',
        severityRank: n % 4,
        kind: 'value',
        confidence: 0.75 + Math.random() / 4,
        explanation: 'They give different values.',
        aSpan: [0, 6],
        bSpan: [0, 6],
        clashHashes: [],
        model: 'none',
      })
      .execute();

  const ids = [];
  for (let n = 0; n < 10 * size; n++) ids.push((await commitChange(trx, change())).memoryId);
  for (let n = 0; n < size; n++) {
    await clash(ids[2 * n], ids[2 * n + 1], n);
    const { memoryId: draftId } = await proposeChanges(trx, [change()]);
    if (n % 5 === 0) await clash(ids.at(-1 - n), draftId, n);
  }
  await trx.updateTable('memory').set({ checked: true }).execute();
  await trx.deleteFrom('outbox').execute();
}
