import type { Output } from '@lorepool/contract';
import type { Db } from '@lorepool/store';
import { administerPerson } from '../administration/admins';
import { userView } from '../administration/users';
import type { Handler } from '../call';
import { nameOf } from '../views/shared';
import { depart, planDeparture } from './departure';

const STAYS =
  'Their shared memories and pending proposals stay, and their private memories stay unread. ' +
  'Their name stays taken until they are erased.';
const HAD_ADMIN_POWERS =
  'As an admin they may know the secrets of webhooks, and have had access to the host.';

export const userOffboard: Handler<'user_offboard'> = (call, { name, dry_run }) =>
  administerPerson(call, 'administer', name, async (reader, person) => {
    const departure = await planDeparture(reader.db, person);
    return {
      dry_run,
      user: userView(dry_run ? person : await depart(reader, departure)),
      ...departure.report,
      pending_proposals: await findPending(reader.db, person.id),
      notices: person.isAdmin ? [STAYS, HAD_ADMIN_POWERS] : [STAYS],
    };
  });

/** Without their text, as the admin reads a pool only as a member. */
async function findPending(db: Db, authorId: string): Promise<Output<'user_offboard'>['pending_proposals']> {
  const rows = await db
    .selectFrom('proposal')
    .select(['id', nameOf('pool', 'proposal.poolId').as('pool'), 'createdAt'])
    .where((is) => is.and({ authorId, status: 'pending' }))
    .orderBy('id')
    .execute();
  return rows.map(({ id, pool, createdAt }) => ({ id, pool, created_at: createdAt.toISOString() }));
}
