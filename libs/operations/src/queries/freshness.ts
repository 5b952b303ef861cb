import { LACKS_WORDS, lacksVectors } from '@lorepool/memories';
import { sql } from 'kysely';
import type { Handler } from '../call';
import { countUnembeddedChunks } from '../code/backlog';
import { findPool } from '../lookups';
import { memoryScope } from '../views/memories';
import { countUnchecked } from './conflict-check';

export const freshness: Handler<'freshness'> = async (call, { pool }) => {
  const { db, access, searcher } = call;
  const { id: poolId } = await findPool(call, pool);
  // Counted before the later stages, so that work which moves on meanwhile is not missed.
  const { queued } = await db
    .selectFrom('command')
    .select(({ fn }) => fn.countAll<number>().as('queued'))
    .where(access.filter('read', 'Command', 'command'))
    .where('poolId', '=', poolId)
    .where('outcome', 'is', null)
    .executeTakeFirstOrThrow();
  const { unindexed, changedAt } = await db
    .selectFrom('memory')
    .select([
      sql<number>`count(*) filter (where ${LACKS_WORDS} or ${lacksVectors(searcher)})`.as('unindexed'),
      sql<Date | null>`max((select max(at) from status_change where memory_id = memory.id))`.as('changedAt'),
    ])
    .where(memoryScope(call, { poolId, status: 'all' }))
    .executeTakeFirstOrThrow();
  const { unchecked } = await countUnchecked(call, poolId, {});

  const counts = { queued, unindexed, unchecked, unindexed_code: await countUnembeddedChunks(call, poolId) };
  return {
    caught_up: Object.values(counts).every((count) => count === 0),
    ...counts,
    embedder: { model: searcher.id, ready: searcher.ready() },
    last_change: changedAt?.toISOString() ?? null,
    notices: [],
  };
};
