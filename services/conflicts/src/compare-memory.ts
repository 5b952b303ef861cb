import { enqueue, type Job } from '@lorepool/bus';
import { isClaim, LIVE_STATUSES, loadPassages, type MemoryRow } from '@lorepool/memories';
import type { Lane, Turn } from '@lorepool/models';
import { lockPool, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import { findCandidates, type Candidate, type Found, type Search } from './candidates';
import type { Claim } from './claim-index';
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

  const { candidates, others } = await candidatesOf(parts, memory, memory.authorId, () => true);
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
    parts,
    memory,
    personId,
    ({ visibility, authorId }) => visibility === 'private' && authorId === personId,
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

async function candidatesOf(
  parts: Parts,
  memory: MemoryRow,
  personId: string,
  only: Search['meets'],
): Promise<Found> {
  if (!LIVE_STATUSES.includes(memory.status) || !isClaim(memory))
    return { candidates: [], others: new Set() };
  const settled = await settledWith(parts.db, memory);
  return findCandidates(parts, {
    subject: memory,
    passages: await loadPassages(parts.db, memory.id),
    authorId: memory.authorId,
    personId,
    meets: (other) =>
      other.poolId === memory.poolId &&
      other.seq < memory.seq &&
      isComparedWith(memory, other) &&
      only(other) &&
      !settled.has(other.id),
  });
}

function isComparedWith({ status, visibility, authorId }: MemoryRow, other: Claim): boolean {
  if (status === 'proposed') return other.visibility === 'shared';
  if (visibility === 'shared') return true;
  return other.status === 'active' && (other.visibility === 'shared' || other.authorId === authorId);
}

/** Those it has a conflict with, and what its proposal would retire. The rest of a proposal may clash, as after an undo. */
async function settledWith(db: Db, { id, status, proposalId }: MemoryRow): Promise<Set<string>> {
  const { rows } = await sql<{ id: string }>`
    select a_id as id from conflict where b_id = ${id} union all select b_id from conflict where a_id = ${id}
    union all select (jsonb_array_elements(targets) ->> 'id') collate "C" from proposal_change
    where proposal_id = ${status === 'proposed' ? proposalId : null}`.execute(db);
  return new Set(rows.map((row) => row.id));
}

function loadMemory(db: Db, id: string): Promise<MemoryRow> {
  return db.selectFrom('memory').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}
