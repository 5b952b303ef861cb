import { LoreError, type ChangeAction } from '@lorepool/contract';
import { closeProposal, loadFreshChanges } from '@lorepool/memories';
import type { Outcome } from '@lorepool/store';
import type { Command } from '../pipeline/command';
import { carryOut, contentFrom, notCurrent, routed, withKeyHolder } from './carry-out';
import { acceptDecision, castVote, findProposalTo, requirePending } from './voting';

export function isEditable(changes: { action: ChangeAction }[]): boolean {
  return changes.length === 1 && changes.every(({ action }) => action === 'add' || action === 'supersede');
}

export const proposalEdit: Command<'proposal_edit'> = {
  accept: acceptDecision('edit'),

  async apply(work, input): Promise<Outcome> {
    const { db, access } = work;
    const original = await findProposalTo('edit', work, input.id);
    requirePending(original, work.pool);
    const batch = db.selectFrom('importBatch').select('id').where('proposalId', '=', original.id);
    const changes = (await batch.executeTakeFirst()) ? [] : await loadFreshChanges(db, original);
    if (changes === undefined) throw notCurrent('What it would change has changed since it was proposed.');
    const [change] = changes;
    if (change?.addition === undefined || !isEditable(changes)) {
      throw new LoreError('invalid_input', 'Only a proposal of one new text can be edited, and no import.', {
        hint: 'Approve or reject this one as it is.',
      });
    }

    const isOwn = original.authorId === access.actor.id;
    await closeProposal(db, original, isOwn ? 'withdrawn' : 'rejected', access.signature);

    // It leaves out the private memory that the original would have published, which is its author's alone.
    const draft = change.addition.content;
    const content = contentFrom(
      work,
      { source: draft.source ?? undefined, as_of: draft.asOf.toISOString(), ...input },
      draft,
    );
    const { action, targets, reason } = change;
    const edited = routed(work, 'proposed', {
      action,
      targets,
      addition: { content, passages: work.passages },
      reason: input.reason ?? reason,
    });
    const outcome = await carryOut(work, await withKeyHolder(work, edited));
    const instead = outcome.status === 'proposed' ? 'was proposed in its place' : 'is in the pool already';
    await castVote(work, original.id, false, `An edited version ${instead}. ${input.reason ?? ''}`.trimEnd());
    const needsOther =
      outcome.status === 'proposed' &&
      !access.can('approve', 'Proposal', { ...original, authorId: access.actor.id });
    const notices = needsOther
      ? [
          'It is your proposal now, so another approver must approve it, unless the pool has self_approval and you alone approve.',
        ]
      : [];
    return { ...outcome, notices: [...(outcome.notices ?? []), ...notices] };
  },
};
