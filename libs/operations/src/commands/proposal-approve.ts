import type { ProposalStatus } from '@lorepool/contract';
import { closeProposal, commitProposal, loadFreshChanges, type MemoryChange } from '@lorepool/memories';
import { Access, loadPerson, routeOfChange } from '@lorepool/policy';
import { recordAudit, type Db, type Outcome, type Row } from '@lorepool/store';
import type { Command, Work } from '../pipeline/command';
import { acceptDecision, castVote, findProposalTo, requirePending } from './voting';

const STALE = 'What it would change has changed since it was proposed, so nothing was committed.';

export const proposalApprove: Command<'proposal_approve'> = {
  accept: acceptDecision('approve'),

  async apply(work, { id, reason }): Promise<Outcome> {
    const { db, access, pool } = work;
    const proposal = await findProposalTo('approve', work, id);
    const outcome = (proposalStatus: ProposalStatus, rest?: Partial<Outcome>): Outcome => ({
      status: 'stored',
      proposalId: id,
      proposalStatus,
      ...rest,
    });
    // The slower of two approvers gets what they asked for, and no error.
    if (proposal.status === 'approved') return outcome('approved', { memoryId: await resultOf(db, id) });
    if (proposal.status === 'stale') return outcome('stale', { notices: [STALE] });
    requirePending(proposal);

    const changes = await loadFreshChanges(db, proposal);
    if (changes === undefined) {
      await closeProposal(db, proposal, 'stale', access.signature);
      return outcome('stale', { notices: [STALE] });
    }
    await requireRightToTargets(work, proposal, changes);
    await castVote(work, id, true, reason);
    await recordAudit(db, access.signature, {
      action: 'proposal_voted',
      area: 'shared',
      poolId: pool.id,
      targetId: id,
    });

    const approvals = await countApprovals(db, proposal);
    if (approvals < pool.requiredApprovals) {
      return outcome('pending', {
        notices: [`It has ${approvals} of the ${pool.requiredApprovals} approvals that it needs.`],
      });
    }
    return outcome('approved', { memoryId: await commitProposal(db, proposal, changes, access.signature) });
  },
};

/** Only the votes of those who could still cast them. */
async function countApprovals(db: Db, proposal: Row<'proposal'>): Promise<number> {
  const votes = await db
    .selectFrom('vote')
    .select('personId')
    .where('proposalId', '=', proposal.id)
    .where('approve', '=', true)
    .execute();
  let approvals = 0;
  for (const { personId } of votes) {
    const voter = await loadPerson(db, personId);
    if (voter && new Access(voter).can('approve', 'Proposal', proposal)) approvals += 1;
  }
  return approvals;
}

/** If the pool has become ISOLATED since, an approval must not do what neither person may do now. */
async function requireRightToTargets(
  { db, access }: Work,
  proposal: Row<'proposal'>,
  changes: MemoryChange[],
): Promise<void> {
  const author = await loadPerson(db, proposal.authorId);
  const authorAccess = author && new Access(author);
  for (const target of changes.flatMap(({ targets }) => targets)) {
    if (!authorAccess?.can('change', 'Memory', target)) routeOfChange(access, target);
  }
}

async function resultOf(db: Db, proposalId: string): Promise<string | undefined> {
  const first = db
    .selectFrom('proposalChange')
    .select('resultId')
    .where('proposalId', '=', proposalId)
    .orderBy('position');
  return (await first.executeTakeFirst())?.resultId ?? undefined;
}
