import type { Rules } from '../vocabulary';

export function auditRules({ can, as, actor, actsAsAdmin }: Rules): void {
  can('inspect', 'Audit', { poolId: as('reader'), actorId: actor.id });
  can('inspect', 'Audit', { poolId: as('reader'), area: 'administration', concernsId: actor.id });
  if (actor.token.poolIds === null)
    can('inspect', 'Audit', { poolId: null, area: 'administration', concernsId: actor.id });
  can('inspect', 'Audit', { poolId: as('owner'), area: { $in: ['administration', 'shared'] } });
  if (actsAsAdmin) can('inspect', 'Audit', { area: 'administration' });
}
