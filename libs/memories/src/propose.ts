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
import { sql } from 'kysely';
import { commitOf, type Cause, type Content, type MemoryChange, type MemoryRow } from './change';
import { commitChange, replacedBy } from './commit';
import { insertMemory, link } from './lifecycle';
import { findAlike, NEARLY_THE_SAME } from './likeness';
import { findActiveTwin } from './shelf';

const REPEATED =
  'You have proposed this already, and it still waits as it was. Withdraw it to propose it differently.';

/** Holds changes for the approvers, to commit together. The transaction holds the pool's lock. */
export async function proposeChanges(trx: Db, changes: [MemoryChange, ...MemoryChange[]]): Promise<Outcome> {
  const [first] = changes;
  const { by, poolId } = first;
  const twin = changes.length === 1 && (await findActiveTwin(trx, first));
  // It would change nothing that is shared, so there is nothing to approve.
  if (twin && replacedBy(first, twin).length === 0) return commitChange(trx, first);

  const fingerprint = sha256(JSON.stringify(changes.flatMap(essenceOf)));
  const before = await trx
    .selectFrom('proposal')
    .innerJoin('proposalChange', 'proposalId', 'proposal.id')
    .select(['proposalId', 'draftId', 'status'])
    .where((is) => is.and({ poolId, authorId: by.personId, fingerprint, position: 0 }))
    .orderBy('acceptOrder', 'desc')
    .execute();
  const repeated = before.find(({ status }) => status === 'pending');
  if (repeated) {
    return {
      status: 'proposed',
      proposalId: repeated.proposalId,
      memoryId: repeated.draftId ?? undefined,
      notices: [REPEATED],
    };
  }

  const proposalId = await openProposal(trx, first, fingerprint);
  const draftIds: (string | undefined)[] = [];
  for (const [position, change] of changes.entries())
    draftIds.push(await holdChange(trx, proposalId, position, change));
  const [draftId] = draftIds;
  const isCommit = first.addition?.content.kind === 'commit';
  if (draftId !== undefined && changes.length === 1 && !isCommit)
    await joinNearRepeats(trx, poolId, proposalId, draftId);
  const rejectedTwinId = before.find(({ status }) => status === 'rejected')?.proposalId;
  return { status: 'proposed', proposalId, memoryId: draftId, rejectedTwinId };
}

export async function openProposal(
  trx: Db,
  { by, poolId, acceptOrder }: Cause,
  fingerprint: string,
): Promise<string> {
  const id = newId('prop');
  await trx
    .insertInto('proposal')
    .values({ id, poolId, authorId: by.personId, tokenLabel: by.tokenLabel, fingerprint, acceptOrder })
    .execute();
  await recordAudit(trx, by, { action: 'proposal_created', area: 'shared', poolId, targetId: id });
  return id;
}

/** Returns its draft, if it has a text. */
async function holdChange(
  trx: Db,
  proposalId: string,
  position: number,
  change: MemoryChange,
): Promise<string | undefined> {
  const { action, addition, targets, premises = [], originalId, reason } = change;
  const draftId = addition && (await insertMemory(trx, change, addition, { status: 'proposed', proposalId }));
  // Through the link, a draft inherits the dismissals of what it would replace.
  if (draftId !== undefined) await link(trx, draftId, targets);
  await trx
    .insertInto('proposalChange')
    .values({
      proposalId,
      position,
      action,
      draftId,
      targets: JSON.stringify(targets.map(versionOf)),
      premises: JSON.stringify(premises.map(versionOf)),
      originalId,
      reason,
    })
    .execute();
  return draftId;
}

async function joinNearRepeats(trx: Db, poolId: string, proposalId: string, draftId: string): Promise<void> {
  const soleDrafts = sql<boolean>`memory.pool_id = ${poolId} and memory.status = 'proposed' and memory.kind <> 'commit'
    and not exists (select from proposal_change where proposal_id = memory.proposal_id and position > 0)`;
  const closest = (await findAlike(trx, draftId, soleDrafts, NEARLY_THE_SAME)).find(
    ({ sameNames }) => sameNames,
  );
  if (closest === undefined) return;
  const repeatOf = sql<string>`(
    select coalesce(first.repeat_of, first.id) from proposal first join memory on proposal_id = first.id
    where memory.id = ${closest.id})`;
  await trx.updateTable('proposal').set({ repeatOf }).where('id', '=', proposalId).execute();
}

function versionOf({ id, status, seq }: MemoryRow): TargetVersion {
  return { id, status: status as MemoryStatus, seq };
}

/** What makes two proposals of one person the same. */
function essenceOf({ action, addition, targets, premises = [] }: MemoryChange): unknown[] {
  const filed = (content: Content): unknown[] => [
    commitOf(content) ?? textHashOf(content.text),
    content.key,
    content.scope?.service,
    content.scope?.environment,
    content.scope?.branch,
  ];
  return [action, addition && filed(addition.content), targets.map(versionOf), premises.map(versionOf)];
}
