import type { Rules } from '../vocabulary';

/** A batch that is proposed stays private until it is approved. Changing one goes by the rules for its memories. */
export function importRules({ can, as, actor }: Rules): void {
  can('read', 'Import', { poolId: as('reader'), visibility: 'shared' });
  can('read', 'Import', { poolId: as('reader'), authorId: actor.id });
}
