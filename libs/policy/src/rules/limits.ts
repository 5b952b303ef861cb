import { ADMINISTERING, DECIDING, reason, WRITING, type Rules } from '../vocabulary';

/** These come last, so that they override every grant. */
export function limitRules({ cannot, poolsWhere, actor }: Rules): void {
  const archived = poolsWhere((pool) => pool.archived);
  const frozen = reason(
    'This pool is archived, so it can only be read.',
    'An owner can undo that with pool_archive.',
  );
  cannot([...WRITING], 'Pool', { id: archived }).because(frozen);
  cannot([...WRITING, ...DECIDING], ['Memory', 'Proposal', 'Conflict'], { poolId: archived }).because(frozen);

  if (actor.token.readOnly) {
    cannot([...WRITING, ...DECIDING, ...ADMINISTERING], 'all').because(
      reason('This token only reads.', 'Use a token that was not issued as read_only.'),
    );
  }
  if (actor.token.kind === 'agent') {
    cannot([...DECIDING, ...ADMINISTERING, 'inspect'], 'all').because(
      reason(
        'An agent token never approves, dismisses, administers or issues tokens.',
        'A person does this with their personal token.',
      ),
    );
    cannot('erase', 'all').because(
      reason('An agent token never erases.', 'A person does this with their personal token.'),
    );
    cannot('browse', 'Person').because(
      reason('An agent token cannot sign in to the dashboard.', 'Use your personal token.'),
    );
  }
}
