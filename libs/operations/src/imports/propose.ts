import { linkPairs, openProposal, proposeDrafts } from '@lorepool/memories';
import { formatSource } from '@lorepool/report';
import type { Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { BatchRow } from './batches';
import { causeOf, reasonFor } from './commit';
import { loadSteps, type StepRow } from './steps';

/** Makes the whole batch one proposal. What is to be history stays a hidden draft, so that it is not judged. */
export async function proposeBatch(trx: Db, batch: BatchRow, acceptOrder: number): Promise<void> {
  const steps = await loadSteps(trx, batch.id);
  const cause = causeOf(batch, acceptOrder);
  const own = trx.updateTable('importBatch').set({ visibility: 'private' }).where('id', '=', batch.id);
  if (steps.length === 0) {
    await own.set({ status: 'unchanged' }).execute();
    return;
  }

  const proposalId = await openProposal(trx, cause, batch.id);
  const changes = steps.map((step) => ({
    proposal_id: proposalId,
    position: step.position,
    action: step.action,
    draft_id: step.draftId,
    targets:
      step.targetId === null ? [] : [{ id: step.targetId, status: step.targetStatus, seq: step.targetSeq }],
    premises: [],
    original_id: batch.kind === 'publish' ? step.originalId : null,
    reason: explain(batch, step),
  }));
  await sql`insert into proposal_change select * from jsonb_populate_recordset(null::proposal_change, ${JSON.stringify(changes)})`.execute(
    trx,
  );
  await proposeDrafts(
    trx,
    cause,
    steps.flatMap(({ draftId, status }) => (status === 'active' ? (draftId ?? []) : [])),
    proposalId,
  );
  // Through the link, a draft inherits the dismissals of what it would replace.
  await linkPairs(
    trx,
    steps.flatMap(({ draftId, targetId }) =>
      draftId && targetId ? { successorId: draftId, predecessorId: targetId } : [],
    ),
  );
  await own.set({ status: 'proposed', proposalId }).execute();
}

function explain(batch: BatchRow, { action, status, home, formerHome }: StepRow): string | null {
  if (action === 'add')
    return status === 'active' ? null : `It is stored as history (${status}), and is not in force.`;
  if (action !== 'move') return reasonFor(batch, action);
  const [from, to] = [formerHome, home].map((each) => [
    formatSource(each?.source ?? {}),
    each?.asOf?.slice(0, 10),
  ]);
  const [place, date] = [0, 1].map((part) =>
    from?.[part] === to?.[part] ? '' : `From ${from?.[part]} to ${to?.[part]}.`,
  );
  return `${place} ${date}`.trim() || 'Its file or its front matter has changed.';
}
