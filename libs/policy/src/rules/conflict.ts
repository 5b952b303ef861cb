import { reason, type Rules } from '../vocabulary';

/** Nothing here grants reading: a conflict is read by whoever reads both of its sides. */
export function conflictRules({ can, cannot, as, actor }: Rules): void {
  cannot('dismiss', 'Conflict').because(
    reason(
      'Dismissing or reopening a conflict takes a writer in a FULL pool, and an approver in the others.',
      'member_list shows who has those roles.',
    ),
  );
  can('dismiss', 'Conflict', { poolId: as('writer'), privateTo: actor.id });
  can('dismiss', 'Conflict', { poolId: as('writer', 'FULL'), privateTo: null });
  can('dismiss', 'Conflict', { poolId: as('approver'), privateTo: null });
}
