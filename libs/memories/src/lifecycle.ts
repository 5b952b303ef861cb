// The steps of a memory's life. Each runs in a transaction that holds the pool's lock.
import type { MemoryStatus, Topic } from '@lorepool/contract';
import { isAnyOf, newId, now, textHashOf, toJson, type Db, type Filter, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import type { Addition, Cause, MemoryChange, MemoryRow } from './change';
import { INDEX_VERSION, indexWords, saveVectors } from './indexing';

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
      seq: (await takeSeqs(trx, change.poolId, 1)) + 1,
      checked: state.status === 'discarded',
    })
    .execute();
  await indexWords(trx, { ...content, id });
  await saveVectors(trx, id, passages);
  if (state.status === 'active' || state.status === 'superseded')
    await recordStatus(trx, change, [id], state.status);
  if (LIVE_STATUSES.includes(state.status)) await requestComparison(trx, change, [id]);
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
  await recordStatus(trx, change, ids, 'active');
  await requestComparison(trx, change, ids);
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
  await requestComparison(trx, change, ids);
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
  await recordStatus(trx, change, ids, status);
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

async function recordStatus(trx: Db, change: Cause, ids: string[], status: MemoryStatus): Promise<void> {
  if (ids.length === 0) return;
  const { by, poolId, visibility, reason = null, acceptOrder, isBatch } = change;
  await sql`
    insert into status_change (memory_id, status, person_id, reason, accept_order)
    select id, ${status}, ${by.personId}, ${reason}, ${isBatch ? null : acceptOrder} from unnest(${ids}::text[]) id`.execute(
    trx,
  );
  await sql`
    insert into audit (id, target_id, action, area, actor_id, token_label, pool_id, details)
    select *, ${AUDIT_ACTIONS[status]}, ${visibility}, ${by.personId}, ${by.tokenLabel}, ${poolId}, '{}'
    from unnest(${ids.map(() => newId('aud'))}::text[], ${ids}::text[])`.execute(trx);
}

async function requestComparison(trx: Db, { awaited, by }: Cause, ids: string[]): Promise<void> {
  const topic: Topic = awaited ? 'compare' : 'compare_background';
  await sql`
    insert into outbox (topic, ref, person_id)
    select ${topic}, id, ${by.personId} from unnest(${ids}::text[]) id`.execute(trx);
}
