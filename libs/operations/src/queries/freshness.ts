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
  const readable = memoryScope(call, { poolId, status: 'all' });
  const { unindexed, changedAt } = await db
    .selectFrom('memory')
    .select([
      sql<number>`count(*)`.as('unindexed'),
      sql<Date | null>`(
        select at from status_change join memory on memory.id = memory_id where ${readable}
        order by status_change.id desc limit 1)`.as('changedAt'),
    ])
    .where(readable)
    .where(sql<boolean>`(${LACKS_WORDS} or ${lacksVectors(searcher)})`)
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
