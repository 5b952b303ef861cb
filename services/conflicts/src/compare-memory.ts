import { enqueue, type Job } from '@lorepool/bus';
import { isClaim, LIVE_STATUSES, loadPassages, type MemoryRow } from '@lorepool/memories';
import type { Lane, Turn } from '@lorepool/models';
import { isAnyOf, lockPool, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import { findCandidates, overlaps, type Candidate, type Found } from './candidates';
import { judgeCandidates } from './judge-candidates';
import type { Parts } from './parts';
import { recordConflict } from './record-conflict';

/**
 * Compares a memory or a draft with earlier ones only, so that two opposing writes at one instant meet once.
 * Other people's private memories get jobs of their own: the writer neither waits for them nor can time them.
 */
export async function compareMemory(parts: Parts, { ref, personId }: Job, lane: Lane): Promise<void> {
  const memory = await loadMemory(parts.db, ref);
  if (memory.checked) return;

  const { candidates, others } = await candidatesOf(parts.db, memory, memory.authorId, sql`true`);
  await judgeAndRecord(parts, memory, candidates, { lane, personId }, async (trx) => {
    for (const otherId of others) {
      await trx
        .insertInto('privateCheck')
        .values({ memoryId: memory.id, personId: otherId })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      await enqueue(trx, { topic: 'compare_private', ref: memory.id, personId: otherId });
    }
    // If it was approved or reactivated meanwhile, it has a new number and a new job.
    await trx
      .updateTable('memory')
      .set({ checked: true })
      .where('id', '=', memory.id)
      .where('seq', '=', memory.seq)
      .execute();
  });
}

/** Compares a shared memory with one person's earlier private ones. */
export async function compareWithPrivate(parts: Parts, { ref, personId }: Job): Promise<void> {
  const memory = await loadMemory(parts.db, ref);
  const { candidates } = await candidatesOf(
    parts.db,
    memory,
    personId,
    sql`visibility = 'private' and author_id = ${personId}`,
  );
  await judgeAndRecord(parts, memory, candidates, { lane: 'background', personId }, async (trx) => {
    await trx
      .deleteFrom('privateCheck')
      .where('memoryId', '=', ref)
      .where('personId', '=', personId)
      .execute();
  });
}

async function judgeAndRecord(
  parts: Parts,
  memory: MemoryRow,
  candidates: Candidate[],
  turn: Turn,
  markDone: (trx: Db) => Promise<void>,
): Promise<void> {
  const findings = await judgeCandidates(parts.judge, memory.asOf, candidates, turn);
  await parts.db.transaction().execute(async (trx) => {
    await lockPool(trx, memory.poolId);
    for (const { other, otherIsEarlier, clashes } of findings) {
      await recordConflict(trx, otherIsEarlier ? [other, memory] : [memory, other], clashes, parts.judge.id);
    }
    await markDone(trx);
  });
}

async function candidatesOf(db: Db, memory: MemoryRow, personId: string, only: Filter): Promise<Found> {
  if (!LIVE_STATUSES.includes(memory.status) || !isClaim(memory))
    return { candidates: [], others: new Set() };
  const scope: Filter = sql`
    pool_id = ${memory.poolId} and seq < ${memory.seq} and ${isAnyOf('status', LIVE_STATUSES)}
    and ${comparedWith(memory)} and ${overlaps(memory.scope)} and ${only}
    and not exists (select from conflict where (a_id, b_id) in ((memory.id, ${memory.id}), (${memory.id}, memory.id)))`;
  return findCandidates(db, {
    subject: memory,
    passages: await loadPassages(db, memory.id),
    authorId: memory.authorId,
    personId,
    scope,
  });
}

function comparedWith({ status, visibility, authorId, proposalId }: MemoryRow): Filter {
  if (status === 'proposed') {
    // Not what its proposal would retire. The rest of the proposal may clash with it, as after an undo.
    return sql`visibility = 'shared' and memory.id not in (
      select jsonb_array_elements(targets) ->> 'id' from proposal_change where proposal_id = ${proposalId})`;
  }
  if (visibility === 'private')
    return sql`status = 'active' and (visibility = 'shared' or author_id = ${authorId})`;
  return sql`true`;
}

function loadMemory(db: Db, id: string): Promise<MemoryRow> {
  return db.selectFrom('memory').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}
