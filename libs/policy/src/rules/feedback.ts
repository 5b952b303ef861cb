import { MEMORY_STATUSES } from '@lorepool/contract';
import { reason, type Rules } from '../vocabulary';

/**
 * On a memory, `rate` gives a verdict, `inspect` reads its reports and `dismiss` closes one. No agent inspects: a
 * reason may be a mere reader's, and nobody has approved it.
 */
export function feedbackRules({ can, cannot, as, actor }: Rules): void {
  const shared = { visibility: 'shared' as const, status: { $in: [...MEMORY_STATUSES] } };
  const mine = { visibility: 'private', authorId: actor.id } as const;

  can('rate', 'Memory', { ...shared, poolId: as('reader') });
  can(['rate', 'inspect'], 'Memory', { ...mine, poolId: as('reader') });
  can('inspect', 'Memory', { ...shared, poolId: as('reader'), authorId: actor.id });

  cannot('dismiss', 'Memory').because(
    reason(
      'Dismissing a report takes an approver or, outside a PROTECTED pool, the writer of its memory.',
      "member_list shows the pool's approvers.",
    ),
  );
  can('dismiss', 'Memory', { ...mine, poolId: as('writer') });
  can('dismiss', 'Memory', { ...shared, poolId: as('writer', 'FULL', 'ISOLATED'), authorId: actor.id });
  can(['inspect', 'dismiss'], 'Memory', { ...shared, poolId: as('approver') });

  // A new verdict withdraws the last, which would let an agent close what its person has reported.
  can('withdraw', 'Feedback', { personId: actor.id });
  if (actor.token.kind === 'agent') cannot('withdraw', 'Feedback', { tokenKind: 'personal' });
}
