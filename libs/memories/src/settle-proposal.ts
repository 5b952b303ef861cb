import type { ProposalStatus } from '@lorepool/contract';
import {
  isAnyOf,
  now,
  recordAudit,
  type Db,
  type Row,
  type Signature,
  type TargetVersion,
} from '@lorepool/store';
import { sql } from 'kysely';
import { copyOf, type MemoryChange, type MemoryRow } from './change';
import { commitChange } from './commit';
import { discardDrafts } from './lifecycle';
import { findKeyHolder } from './shelf';

type ProposalRow = Row<'proposal'>;

/** The proposal's changes, ready to commit; undefined if any of them has gone stale. */
export async function loadFreshChanges(trx: Db, proposal: ProposalRow): Promise<MemoryChange[] | undefined> {
  const rows = await trx
    .selectFrom('proposalChange')
    .selectAll()
    .where('proposalId', '=', proposal.id)
    .orderBy('position')
    .execute();

  const targetIds = rows.flatMap(({ targets }) => targets.map(({ id }) => id));
  const changes: MemoryChange[] = [];
  for (const { action, draftId, originalId, reason, ...versions } of rows) {
    const targets = await loadUnchanged(trx, versions.targets);
    if (targets === undefined || !(await loadUnchanged(trx, versions.premises))) return undefined;
    const draft = await trx.selectFrom('memory').selectAll().where('id', '=', draftId).executeTakeFirst();

    const change: MemoryChange = {
      action,
      poolId: proposal.poolId,
      visibility: 'shared',
      by: { personId: proposal.authorId, tokenLabel: proposal.tokenLabel },
      acceptOrder: proposal.acceptOrder,
      awaited: false,
      targets,
      addition: draft && { ...copyOf(draft), draftId: draft.id },
      originalId: originalId ?? undefined,
      reason: reason ?? undefined,
    };
    // Taking a key would retire a memory that the approvers never saw.
    const holder = draft && (await findKeyHolder(trx, change, draft.key));
    if (holder && holder.textHash !== draft.textHash && !targetIds.includes(holder.id)) return undefined;
    changes.push(change);
  }
  return changes;
}

async function loadUnchanged(trx: Db, versions: TargetVersion[]): Promise<MemoryRow[] | undefined> {
  const memories = await trx
    .selectFrom('memory')
    .selectAll()
    .where(
      isAnyOf(
        'id',
        versions.map(({ id }) => id),
      ),
    )
    .execute();
  const unchanged = memories.every((memory) =>
    versions.some(
      ({ id, status, seq }) => id === memory.id && status === memory.status && seq === memory.seq,
    ),
  );
  return unchanged ? memories : undefined;
}

/** Returns the memory of its first change. */
export async function commitProposal(
  trx: Db,
  proposal: ProposalRow,
  changes: MemoryChange[],
  by: Signature,
): Promise<string | undefined> {
  const resultIds: (string | undefined)[] = [];
  for (const [position, change] of changes.entries()) {
    const { memoryId } = await commitChange(trx, change);
    await trx
      .updateTable('proposalChange')
      .set({ resultId: memoryId })
      .where((is) => is.and({ proposalId: proposal.id, position }))
      .execute();
    resultIds.push(memoryId);
  }
  await closeProposal(trx, proposal, 'approved', by);
  return resultIds[0];
}

export async function closeProposal(
  trx: Db,
  { id, poolId }: ProposalRow,
  status: Exclude<ProposalStatus, 'pending'>,
  by: Signature,
): Promise<void> {
  await trx.updateTable('proposal').set({ status, closedAt: now }).where('id', '=', id).execute();
  // On approval too: a duplicate's draft, or a reactivation's, did not become the memory.
  const drafts = await trx
    .selectFrom('memory')
    .select('id')
    .where(sql<boolean>`id = any(array(select draft_id from proposal_change where proposal_id = ${id}))`)
    .where('status', '=', 'proposed')
    .execute();
  await discardDrafts(
    trx,
    drafts.map((draft) => draft.id),
  );
  await recordAudit(trx, by, { action: `proposal_${status}`, area: 'shared', poolId, targetId: id });
}
