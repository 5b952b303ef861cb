import { MEMORY_STATUSES } from '@lorepool/contract';
import { NEEDS_ADMIN, reason, type Rules } from '../vocabulary';

/** An erasure cannot be proposed, reviewed or undone, so fewer may erase than may change. */
export function erasureRules({ can, cannot, as, poolsWhere, actor, actsAsAdmin }: Rules): void {
  const status = { $in: [...MEMORY_STATUSES] };
  const shared = { visibility: 'shared' as const, status };
  const ownersOnly = poolsWhere(({ mode, archived }) => mode === 'PROTECTED' || archived);

  cannot('erase', 'Memory').because(
    reason(
      'Only an owner, or its author while a writer, may erase a shared memory.',
      "member_list shows the pool's owners.",
    ),
  );
  can('erase', 'Memory', { ...shared, poolId: as('writer'), authorId: actor.id });
  cannot('erase', 'Memory', { ...shared, poolId: ownersOnly }).because(
    reason(
      'In a PROTECTED or archived pool only an owner may erase a shared memory.',
      "member_list shows the pool's owners.",
    ),
  );
  can('erase', 'Memory', { ...shared, poolId: as('owner') });
  can('erase', 'Memory', { visibility: 'private', status, poolId: as('reader'), authorId: actor.id });

  cannot('erase', 'Proposal').because(
    reason('Only its author or an owner may erase a proposal.', "member_list shows the pool's owners."),
  );
  can('erase', 'Proposal', { poolId: as('reader'), authorId: actor.id });
  can('erase', 'Proposal', { poolId: as('owner') });

  cannot('erase', 'Person').because(NEEDS_ADMIN);
  if (actsAsAdmin) can('erase', 'Person');
}
