import { MEMORY_STATUSES } from '@lorepool/contract';
import { NEEDS_WRITER, reason, type Rules } from '../vocabulary';

export function memoryRules({ can, cannot, as, actor }: Rules): void {
  // The draft of a proposal or an import is no memory yet.
  const status = { $in: [...MEMORY_STATUSES] };
  const shared = { visibility: 'shared' as const, status };
  const mine = { visibility: 'private' as const, authorId: actor.id, status };

  can('read', 'Memory', { ...shared, poolId: as('reader') });
  can('read', 'Memory', { ...mine, poolId: as('reader') });

  cannot(['change', 'propose'], 'Memory').because(NEEDS_WRITER);
  cannot('change', 'Memory', { poolId: as('writer', 'ISOLATED') }).because(
    reason(
      'In an ISOLATED pool only its author or an owner may change a shared memory.',
      'Ask one of them, or publish a memory of your own.',
    ),
  );
  can('change', 'Memory', { ...mine, poolId: as('writer') });
  can('change', 'Memory', { ...shared, poolId: as('writer', 'FULL') });
  can('propose', 'Memory', { ...shared, poolId: as('writer', 'PROTECTED') });
  can('change', 'Memory', { ...shared, poolId: as('writer', 'ISOLATED'), authorId: actor.id });
  can('change', 'Memory', { ...shared, poolId: as('owner', 'ISOLATED') });

  can('read', 'Command', { personId: actor.id, poolId: as('reader') });
}
