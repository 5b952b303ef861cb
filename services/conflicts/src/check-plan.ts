import type { Job } from '@lorepool/bus';
import { LIMITS, SEVERITIES } from '@lorepool/contract';
import { CANDIDATES } from '@lorepool/detect';
import { embedPassages } from '@lorepool/memories';
import type { Db, PlanClash } from '@lorepool/store';
import { sql } from 'kysely';
import { findCandidates } from './candidates';
import { judgeCandidates } from './judge-candidates';
import type { Parts } from './parts';

const END_OF_TIME = new Date(8.64e15);

/** A plan is compared as a private memory would be, and a document's passage as a shared one. The answer goes on its row. */
export async function checkPlan(parts: Parts, { ref, personId }: Job): Promise<void> {
  const { db, embedder, judge } = parts;
  const plan = await db
    .selectFrom('plan')
    .selectAll()
    .where('id', '=', ref)
    .where('clashes', 'is', null)
    .executeTakeFirst();
  if (plan === undefined) return;

  const turn = { lane: 'waiting', personId } as const;
  const isPlan = plan.passage === null;
  const subject = { text: plan.text, kind: 'note', scope: null, ...plan.passage } as const;
  const passages = await embedPassages(embedder, subject, turn);
  const { candidates } = await findCandidates(parts, {
    subject,
    passages,
    authorId: personId,
    personId,
    meets: ({ poolId, status, visibility, authorId }) =>
      poolId === plan.poolId &&
      status === 'active' &&
      (visibility === 'shared' || (isPlan && authorId === personId)),
    nearest: isPlan ? CANDIDATES.nearestToPlan : undefined,
  });
  // A plan is still to happen, so it is always the later side.
  const findings = await judgeCandidates(judge, END_OF_TIME, candidates, turn);

  const clashes = findings.map(
    ({ other, clashes: [{ severity, kind, confidence, explanation, update, spans }] }): PlanClash => ({
      memoryId: other.id,
      severityRank: SEVERITIES.indexOf(severity),
      kind,
      confidence,
      explanation,
      isUpdate: update,
      memorySpan: spans[0],
      planSpan: spans[1],
    }),
  );
  await db
    .updateTable('plan')
    .set({ clashes: JSON.stringify(clashes) })
    .where('id', '=', ref)
    .execute();
}

/** A gateway deletes its plan on reply. These are the ones whose gateway died first. */
export async function deleteAbandonedPlans(db: Db): Promise<void> {
  const cutoff = sql<Date>`now() - make_interval(secs => ${(2 * LIMITS.answerMs) / 1000})`;
  await db.deleteFrom('plan').where('createdAt', '<', cutoff).execute();
}
