import type { MemoryStatus } from '@lorepool/contract';
import {
  newId,
  recordAudit,
  sha256,
  textHashOf,
  type Db,
  type Outcome,
  type TargetVersion,
} from '@lorepool/store';
import type { Content, MemoryChange, MemoryRow } from './change';
import { commitChange, replacedBy } from './commit';
import { insertMemory, link } from './lifecycle';
import { findActiveTwin } from './shelf';

/** Holds a change for the approvers. The transaction holds the pool's lock. */
export async function proposeChange(trx: Db, change: MemoryChange): Promise<Outcome> {
  const { action, addition, by, poolId } = change;
  const twin = await findActiveTwin(trx, change);
  // It would change nothing that is shared, so there is nothing to approve.
  if (twin && replacedBy(change, twin).length === 0) return commitChange(trx, change);

  const [targets, premises] = [change.targets.map(versionOf), (change.premises ?? []).map(versionOf)];
  const fingerprint = sha256(
    JSON.stringify([action, addition && essenceOf(addition.content), targets, premises]),
  );
  const repeated = await trx
    .selectFrom('proposal')
    .innerJoin('proposalChange', 'proposalId', 'proposal.id')
    .select(['proposalId', 'draftId'])
    .where((is) => is.and({ poolId, authorId: by.personId, fingerprint, status: 'pending' }))
    .executeTakeFirst();
  if (repeated) {
    const notices = [
      'You have proposed this already, and it still waits as it was. Withdraw it to propose it differently.',
    ];
    return {
      status: 'proposed',
      proposalId: repeated.proposalId,
      memoryId: repeated.draftId ?? undefined,
      notices,
    };
  }

  const proposalId = newId('prop');
  await trx
    .insertInto('proposal')
    .values({
      id: proposalId,
      poolId,
      authorId: by.personId,
      tokenLabel: by.tokenLabel,
      fingerprint,
      acceptOrder: change.acceptOrder,
    })
    .execute();
  const draftId = addition && (await insertMemory(trx, change, addition, { status: 'proposed', proposalId }));
  // The link keeps a draft from being held against what it would replace.
  if (draftId !== undefined) await link(trx, draftId, targets);
  await trx
    .insertInto('proposalChange')
    .values({
      proposalId,
      position: 0,
      action,
      draftId,
      targets: JSON.stringify(targets),
      premises: JSON.stringify(premises),
      originalId: change.originalId,
      reason: change.reason,
    })
    .execute();
  await recordAudit(trx, by, { action: 'proposal_created', area: 'shared', poolId, targetId: proposalId });
  return { status: 'proposed', proposalId, memoryId: draftId };
}

function versionOf({ id, status, seq }: MemoryRow): TargetVersion {
  return { id, status: status as MemoryStatus, seq };
}

/** What makes two proposals of one person the same. */
function essenceOf({ text, key, scope }: Content): unknown[] {
  return [textHashOf(text), key, scope?.service, scope?.environment, scope?.branch];
}
