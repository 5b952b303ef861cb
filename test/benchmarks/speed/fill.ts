// Stores memories as `pools` does, but with cached vectors and marked as checked: judging 20,000 would take hours.
import { join } from 'node:path';
import { commitChange, embedMemory } from '@lorepool/memories';
import { newId } from '@lorepool/store';
import { sql } from 'kysely';
import { cachedEmbedder } from '../../../tools/eval/recall/answer';
import { CACHE } from '../../support/servers';

export const [POOL, PERSON] = ['bench', 'writer'];
export const TURN = { lane: 'query', personId: PERSON };
const PER_TRANSACTION = 200;
const DETAILS = { kind: 'note', title: null, key: null, scope: null, source: null, rejected: false };

export async function withModels(name, work) {
  const embedder = cachedEmbedder('minilm', join(CACHE, 'vectors'));
  const searcher = name === 'minilm' ? embedder : cachedEmbedder(name, join(CACHE, 'vectors'));
  try {
    return await work({ embedder, searcher });
  } finally {
    for (const model of new Set([embedder, searcher])) model.stop();
  }
}

export async function fill(db, models, texts) {
  const [poolId, personId] = [newId('pool'), newId('usr')];
  await db.insertInto('pool').values({ id: poolId, name: POOL, mode: 'FULL' }).execute();
  await db.insertInto('person').values({ id: personId, name: PERSON }).execute();
  await db.insertInto('member').values({ poolId, personId, role: 'owner' }).execute();
  const cause = {
    poolId,
    visibility: 'shared',
    by: { personId, tokenLabel: null },
    acceptOrder: 0,
    awaited: false,
  };

  for (let start = 0; start < texts.length; start += PER_TRANSACTION) {
    const additions = await Promise.all(
      texts.slice(start, start + PER_TRANSACTION).map(async (text) => {
        const content = { ...DETAILS, text, tags: [], paths: [], frontMatter: null, asOf: new Date() };
        return { content, passages: await embedMemory(models, content, TURN) };
      }),
    );
    await db.transaction().execute(async (trx) => {
      for (const addition of additions)
        await commitChange(trx, { ...cause, action: 'add', targets: [], addition });
      await sql`update memory set checked = true where not checked`.execute(trx);
      await trx.deleteFrom('outbox').execute();
    });
  }
  await sql`vacuum analyze`.execute(db);
}
