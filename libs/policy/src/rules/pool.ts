import { NEEDS_ADMIN, NEEDS_WRITER, reason, type Rules } from '../vocabulary';

export function poolRules({ can, cannot, as, actsAsAdmin }: Rules): void {
  can(['see', 'read'], 'Pool', { id: as('reader') });

  cannot(['keep', 'share', 'publish', 'propose'], 'Pool').because(NEEDS_WRITER);
  can('keep', 'Pool', { id: as('writer') });
  can('share', 'Pool', { id: as('writer', 'FULL') });
  can('publish', 'Pool', { id: as('writer', 'FULL', 'ISOLATED') });
  can('propose', 'Pool', { id: as('writer', 'PROTECTED') });

  cannot('administer', 'Pool').because(
    reason("Only an owner or the admin may change a pool's settings and members.", 'Ask one of them.'),
  );
  can('administer', 'Pool', { id: as('owner') });

  // To orphan a pool is to take its last owner away. The admin reads a pool only as a member.
  cannot(['create', 'orphan'], 'Pool').because(NEEDS_ADMIN);
  if (actsAsAdmin) can(['see', 'create', 'administer', 'orphan'], 'Pool');
}
