import type { Memory, Output } from '@lorepool/contract';
import { isAnyOf, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { Handler } from '../call';
import { findMemory, findPool, found } from '../lookups';
import { pageById } from '../paging';
import { loadMemories, memoryScope } from '../views/memories';
import { nameOf, QUOTED } from '../views/shared';

export const memoryGet: Handler<'memory_get'> = async (call, { id }) => {
  const [memory] = await loadMemories(call, [id]);
  return { notices: QUOTED, memory: found(memory, 'memory') };
};

export const memoryList: Handler<'memory_list'> = async (call, input) => {
  const scope = memoryScope(call, { ...input, poolId: (await findPool(call, input.pool)).id });
  const { rows, next_cursor } = await pageById(
    call.db.selectFrom('memory').select('id').where(scope),
    'id',
    'desc',
    input,
  );
  return {
    notices: QUOTED,
    memories: await loadMemories(
      call,
      rows.map(({ id }) => id),
    ),
    next_cursor,
  };
};

export const factHistory: Handler<'fact_history'> = async (call, input) => {
  const { db, access } = call;
  const start = await findMemory(call, input.id);
  const { rows } = await sql<{ id: string }>`
    with recursive chain (id, accept_order) as (
      select id, accept_order from memory where id = ${start.id}
      union
      select memory.id, memory.accept_order from chain
      join succession on chain.id = successor_id or chain.id = predecessor_id
      join memory on memory.id = case when chain.id = successor_id then predecessor_id else successor_id end
      where ${access.filter('read', 'Memory', 'memory')})
    select id from chain order by accept_order`.execute(db);
  const ids = rows.map(({ id }) => id);
  return { notices: QUOTED, chain: await withStatusChanges(db, await loadMemories(call, ids)) };
};

export async function withStatusChanges(
  db: Db,
  memories: Memory[],
): Promise<Output<'fact_history'>['chain']> {
  const ids = memories.map(({ id }) => id);
  const changes = await db
    .selectFrom('statusChange')
    .select(['memoryId', 'status', 'at', 'reason', nameOf('person', 'personId').as('by')])
    .where(isAnyOf('memoryId', ids))
    .orderBy('id')
    .execute();
  return memories.map((memory) => ({
    ...memory,
    status_changes: changes
      .filter(({ memoryId }) => memoryId === memory.id)
      .map(({ status, at, by, reason }) => ({ status, at: at.toISOString(), by, reason })),
  }));
}
