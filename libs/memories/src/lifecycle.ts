// The steps of a memory's life. Each runs in a transaction that holds the pool's lock.
import { enqueue } from '@lorepool/bus';
import type { MemoryStatus } from '@lorepool/contract';
import { isAnyOf, newId, now, recordAudit, textHashOf, toJson, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { Addition, MemoryChange, MemoryRow } from './change';
import { INDEX_VERSION, indexWords, saveVectors } from './indexing';

/** A conflict is open only while both of its sides have one of these. */
export const LIVE_STATUSES: MemoryRow['status'][] = ['active', 'proposed'];

const AUDIT_ACTIONS: Record<MemoryStatus, string> = {
  active: 'memory_activated',
  superseded: 'memory_superseded',
  invalid: 'memory_invalidated',
};

export async function insertMemory(
  trx: Db,
  change: MemoryChange,
  { content, passages, artifact }: Addition,
  state: { status: 'active' | 'superseded' } | { status: 'proposed'; proposalId: string },
): Promise<string> {
  const id = newId('mem');
  await trx
    .insertInto('memory')
    .values({
      ...content,
      ...state,
      id,
      poolId: change.poolId,
      authorId: change.by.personId,
      tokenLabel: change.by.tokenLabel,
      visibility: change.visibility,
      textHash: textHashOf(content.text),
      scope: toJson(content.scope),
      source: toJson(content.source),
      frontMatter: toJson(content.frontMatter),
      indexedAs: INDEX_VERSION,
      artifact,
      acceptOrder: change.acceptOrder,
      affirmedOrder: change.acceptOrder,
      seq: await nextSeq(trx, change.poolId),
    })
    .execute();
  await indexWords(trx, { ...content, id });
  await saveVectors(trx, id, passages);
  if (state.status !== 'proposed') await recordStatus(trx, change, id, state.status);
  if (state.status !== 'superseded') await requestComparison(trx, change, id);
  return id;
}

/** For an approved draft or a retired memory. It joins the end of the sequence, and is compared again. */
export async function activate(trx: Db, change: MemoryChange, id: string): Promise<void> {
  const seq = await nextSeq(trx, change.poolId);
  await trx
    .updateTable('memory')
    .set({
      status: 'active',
      seq,
      checked: false,
      // A later draft that is still waiting will no longer find it among the earlier ones.
      checkedAsDraft: sql`status = 'proposed' and checked and not exists (
        select from memory later
        where later.pool_id = memory.pool_id and later.status = 'proposed' and not later.checked and later.seq > memory.seq)`,
      activatedAt: now,
    })
    .where('id', '=', id)
    .execute();
  await sql`
    update conflict set status = 'open', closed_at = null from memory other
    where conflict.status = 'resolved' and (a_id = ${id} or b_id = ${id})
      and other.id in (a_id, b_id) and other.id <> ${id} and ${isAnyOf('other.status', LIVE_STATUSES)}`.execute(
    trx,
  );
  await affirm(trx, change, id);
  await recordStatus(trx, change, id, 'active');
  await requestComparison(trx, change, id);
}

export async function affirm(trx: Db, { acceptOrder }: MemoryChange, id: string): Promise<void> {
  await trx
    .updateTable('memory')
    .set({ affirmedOrder: acceptOrder })
    .where('id', '=', id)
    .where('affirmedOrder', '<', acceptOrder)
    .execute();
}

export async function retire(
  trx: Db,
  change: MemoryChange,
  id: string,
  status: 'superseded' | 'invalid',
): Promise<void> {
  await leave(trx, id, status);
  await recordStatus(trx, change, id, status);
}

export function discardDraft(trx: Db, id: string): Promise<void> {
  return leave(trx, id, 'discarded');
}

export async function link(trx: Db, successorId: string, predecessors: { id: string }[]): Promise<void> {
  if (predecessors.length === 0) return;
  await trx
    .insertInto('succession')
    .values(predecessors.map(({ id }) => ({ successorId, predecessorId: id })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

async function leave(trx: Db, id: string, status: MemoryRow['status']): Promise<void> {
  await trx.updateTable('memory').set({ status }).where('id', '=', id).execute();
  await trx
    .updateTable('conflict')
    .set({ status: 'resolved', closedAt: now })
    .where('status', '=', 'open')
    .where((is) => is('aId', '=', id).or('bId', '=', id))
    .execute();
}

async function nextSeq(trx: Db, poolId: string): Promise<number> {
  const { lastSeq } = await trx
    .updateTable('pool')
    .set((sum) => ({ lastSeq: sum('lastSeq', '+', 1) }))
    .where('id', '=', poolId)
    .returning('lastSeq')
    .executeTakeFirstOrThrow();
  return lastSeq;
}

async function recordStatus(
  trx: Db,
  change: MemoryChange,
  memoryId: string,
  status: MemoryStatus,
): Promise<void> {
  const { by, poolId, visibility, reason, acceptOrder } = change;
  await trx
    .insertInto('statusChange')
    .values({ memoryId, status, personId: by.personId, reason, acceptOrder })
    .execute();
  await recordAudit(trx, by, { action: AUDIT_ACTIONS[status], area: visibility, poolId, targetId: memoryId });
}

function requestComparison(trx: Db, { awaited, by }: MemoryChange, memoryId: string): Promise<void> {
  return enqueue(trx, {
    topic: awaited ? 'compare' : 'compare_background',
    ref: memoryId,
    personId: by.personId,
  });
}
