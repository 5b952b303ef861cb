import type { ProposalStatus } from '@lorepool/contract';
import { closeProposal, type MemoryRow } from '@lorepool/memories';
import { Access, loadPerson, routeOfChange } from '@lorepool/policy';
import { recordAudit, type Db, type Outcome, type Row } from '@lorepool/store';
import { batchBallot } from '../imports/approval';
import type { Command, Work } from '../pipeline/command';
import { requireAmong, supersedeAgreed } from './approve-as-successor';
import { changesBallot } from './ballot';
import { acceptDecision, castVote, findProposalTo, requirePending } from './voting';

const STALE = 'What it would change has changed since it was proposed, so nothing was committed.';
const TOO_LATE_TO_SUPERSEDE =
  'It was approved before this vote, which therefore retired nothing. conflict_resolve settles a conflict that is left.';

export const proposalApprove: Command<'proposal_approve'> = {
  accept: acceptDecision('approve'),

  async apply(work, { id, reason, supersede = [] }): Promise<Outcome> {
    const { db, access, pool } = work;
    const proposal = await findProposalTo('approve', work, id);
    const outcome = (proposalStatus: ProposalStatus, rest?: Partial<Outcome>): Outcome => ({
      status: 'stored',
      proposalId: id,
      proposalStatus,
      ...rest,
    });
    // The slower of two approvers gets what they asked for, and no error.
    if (proposal.status === 'approved') {
      const notices = supersede.length > 0 ? [TOO_LATE_TO_SUPERSEDE] : [];
      return outcome('approved', { memoryId: await resultOf(db, id), notices });
    }
    if (proposal.status === 'stale') return outcome('stale', { notices: [STALE] });
    requirePending(proposal, pool);

    const ballot = (await batchBallot(db, proposal)) ?? (await changesBallot(work, proposal));
    if (ballot === 'stale') {
      await closeProposal(db, proposal, 'stale', access.signature);
      return outcome('stale', { notices: [STALE] });
    }
    const { targets, opponents } = ballot;
    const chosen = requireAmong(opponents, supersede);
    await requireRightToTargets(work, proposal, [...targets, ...chosen]);
    await castVote(
      work,
      id,
      true,
      reason,
      chosen.map((memory) => memory.id),
    );
    await recordAudit(db, access.signature, {
      action: 'proposal_voted',
      area: 'shared',
      poolId: pool.id,
      targetId: id,
    });

    const approvals = await loadApprovals(db, proposal);
    if (approvals.length < pool.requiredApprovals) {
      return outcome('pending', {
        notices: [`It has ${approvals.length} of the ${pool.requiredApprovals} approvals that it needs.`],
      });
    }
    const memoryId = await ballot.commit(access.signature);
    const notices = memoryId && (await supersedeAgreed(work, proposal, memoryId, opponents, approvals));
    return outcome('approved', { memoryId, notices: notices || undefined });
  },
};

/** Only the votes of those who could still cast them. */
async function loadApprovals(db: Db, proposal: Row<'proposal'>): Promise<Row<'vote'>[]> {
  const votes = await db
    .selectFrom('vote')
    .selectAll()
    .where('proposalId', '=', proposal.id)
    .where('approve', '=', true)
    .execute();
  const approvals: Row<'vote'>[] = [];
  for (const vote of votes) {
    const voter = await loadPerson(db, vote.personId);
    if (voter && new Access(voter).can('approve', 'Proposal', proposal)) approvals.push(vote);
  }
  return approvals;
}

/** If the pool has become ISOLATED since, an approval must not do what neither person may do now. */
async function requireRightToTargets(
  { db, access }: Work,
  proposal: Row<'proposal'>,
  targets: MemoryRow[],
): Promise<void> {
  const author = await loadPerson(db, proposal.authorId);
  const authorAccess = author && new Access(author);
  for (const target of targets) {
    if (!authorAccess?.can('change', 'Memory', target)) routeOfChange(access, target);
  }
}

async function resultOf(db: Db, proposalId: string): Promise<string | undefined> {
  const first = db
    .selectFrom('proposalChange')
    .select('resultId')
    .where('proposalId', '=', proposalId)
    .orderBy('position')
    .limit(1);
  return (await first.executeTakeFirst())?.resultId ?? undefined;
}
