// The steps of a memory's life. Each runs in a transaction that holds the pool's lock.
import type { MemoryStatus, Topic } from '@lorepool/contract';
import {
  insertion,
  isAnyOf,
  newId,
  now,
  textHashOf,
  writeTogether,
  type Db,
  type Filter,
  type Row,
  type Write,
} from '@lorepool/store';
import { sql } from 'kysely';
import type { Addition, Cause, MemoryChange, MemoryRow } from './change';
import { INDEX_VERSION, indexWrites, loadVectors } from './indexing';

/** A conflict is open only while both of its sides have one of these. */
export const LIVE_STATUSES: MemoryRow['status'][] = ['active', 'proposed'];

const AUDIT_ACTIONS: Record<MemoryStatus, string> = {
  active: 'memory_activated',
  superseded: 'memory_superseded',
  invalid: 'memory_invalidated',
};

/** A batch's draft starts as `discarded`, which nobody reads and nothing is compared with. */
export async function insertMemory(
  trx: Db,
  change: Cause,
  { content, passages, artifact }: Addition,
  state: { status: 'active' | 'superseded' | 'discarded' } | { status: 'proposed'; proposalId: string },
): Promise<string> {
  const id = newId('mem');
  const embedded = 'copyOf' in passages ? await loadVectors(trx, passages.copyOf) : passages;
  const memory = {
    ...content,
    ...state,
    id,
    poolId: change.poolId,
    authorId: change.by.personId,
    tokenLabel: change.by.tokenLabel,
    visibility: change.visibility,
    textHash: textHashOf(content.text),
    indexedAs: INDEX_VERSION,
    embeddedBy: embedded.excerpts?.model ?? '',
    artifact: artifact ?? false,
    acceptOrder: change.acceptOrder,
    affirmedOrder: change.acceptOrder,
    seq: (await takeSeqs(trx, change.poolId, 1)) + 1,
    checked: state.status === 'discarded',
  };
  const { status } = state;
  await writeTogether(trx, [
    insertion('memory', [memory]),
    ...indexWrites(memory, embedded),
    ...(status === 'active' || status === 'superseded' ? statusWrites(change, [id], status) : []),
    LIVE_STATUSES.includes(status) ? comparisonWrite(change, [id]) : undefined,
  ]);
  return id;
}

/** For approved drafts or retired memories. They join the end of the sequence, and are compared again. */
export async function activate(trx: Db, change: Cause, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const before = await takeSeqs(trx, change.poolId, ids.length);
  // A later draft that is still waiting will no longer find it among the earlier ones.
  await sql`
    update memory set status = 'active', seq = ${before}::bigint + place, checked = false, activated_at = ${now},
      affirmed_order = greatest(affirmed_order, ${change.acceptOrder}::bigint),
      checked_as_draft = status = 'proposed' and checked and seq > (
        select coalesce(max(seq), 0) from memory where pool_id = ${change.poolId} and status = 'proposed' and not checked)
    from unnest(${ids}::text[]) with ordinality given (id, place) where memory.id = given.id`.execute(trx);
  await sql`
    update conflict set status = 'open', closed_at = null
    where status = 'resolved' and ${involving(ids)}
      and 2 = (select count(*) from memory where id in (a_id, b_id) and ${isAnyOf('memory.status', LIVE_STATUSES)})`.execute(
    trx,
  );
  await writeTogether(trx, [...statusWrites(change, ids, 'active'), comparisonWrite(change, ids)]);
}

/** Lets the approvers see a batch's drafts, and has them compared. */
export async function proposeDrafts(
  trx: Db,
  change: Cause,
  ids: string[],
  proposalId: string,
): Promise<void> {
  const before = await takeSeqs(trx, change.poolId, ids.length);
  await sql`
    update memory set status = 'proposed', proposal_id = ${proposalId}, seq = ${before}::bigint + place,
      checked = false, activated_at = ${now}
    from unnest(${ids}::text[]) with ordinality given (id, place) where memory.id = given.id`.execute(trx);
  await writeTogether(trx, [comparisonWrite(change, ids)]);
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
  change: Cause,
  ids: string[],
  status: 'superseded' | 'invalid',
): Promise<void> {
  await leave(trx, ids, status);
  await writeTogether(trx, statusWrites(change, ids, status));
}

export function discardDrafts(trx: Db, ids: string[]): Promise<void> {
  return leave(trx, ids, 'discarded');
}

export function link(trx: Db, successorId: string, predecessors: { id: string }[]): Promise<void> {
  return linkPairs(
    trx,
    predecessors.map(({ id }) => ({ successorId, predecessorId: id })),
  );
}

export async function linkPairs(trx: Db, pairs: Row<'succession'>[]): Promise<void> {
  if (pairs.length === 0) return;
  await sql`
    insert into succession (successor_id, predecessor_id)
    select * from unnest(${pairs.map((pair) => pair.successorId)}::text[], ${pairs.map((pair) => pair.predecessorId)}::text[])
    on conflict do nothing`.execute(trx);
}

function involving(ids: string[]): Filter {
  return sql`(${isAnyOf('aId', ids)} or ${isAnyOf('bId', ids)})`;
}

async function leave(trx: Db, ids: string[], status: MemoryRow['status']): Promise<void> {
  if (ids.length === 0) return;
  await trx.updateTable('memory').set({ status }).where(isAnyOf('id', ids)).execute();
  await trx
    .updateTable('conflict')
    .set({ status: 'resolved', closedAt: now })
    .where('status', '=', 'open')
    .where(involving(ids))
    .execute();
}

/** Returns the number before the first that it takes. */
async function takeSeqs(trx: Db, poolId: string, count: number): Promise<number> {
  const { lastSeq } = await trx
    .updateTable('pool')
    .set((sum) => ({ lastSeq: sum('lastSeq', '+', count) }))
    .where('id', '=', poolId)
    .returning('lastSeq')
    .executeTakeFirstOrThrow();
  return lastSeq - count;
}

function statusWrites(change: Cause, ids: string[], status: MemoryStatus): Write[] {
  const { by, poolId, visibility: area, reason = null, isBatch } = change;
  const { personId, tokenLabel } = by;
  const acceptOrder = isBatch ? null : change.acceptOrder;
  const audited = { action: AUDIT_ACTIONS[status], area, actorId: personId, tokenLabel, poolId, details: {} };
  return [
    insertion(
      'statusChange',
      ids.map((memoryId) => ({ memoryId, status, personId, reason, acceptOrder })),
    ),
    insertion(
      'audit',
      ids.map((targetId) => ({ id: newId('aud'), targetId, ...audited })),
    ),
  ];
}

function comparisonWrite({ awaited, by: { personId } }: Cause, ids: string[]): Write {
  const topic: Topic = awaited ? 'compare' : 'compare_background';
  return insertion(
    'outbox',
    ids.map((ref) => ({ topic, ref, personId })),
  );
}
