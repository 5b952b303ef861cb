import { LoreError, type Output, type Role } from '@lorepool/contract';
import { recordAudit } from '@lorepool/store';
import type { Handler, Reader } from '../call';
import { findPerson, findPool, found } from '../lookups';
import { pageById } from '../paging';
import { administerPool } from './under-pool-lock';

export const memberAdd: Handler<'member_add'> = (call, { pool, user, role }) =>
  administerPool(call, pool, async (reader, { id: poolId }) => {
    const person = await findPerson(reader.db, user);
    await setRole(reader, poolId, person.id, role);
    await requireAnOwner(reader, poolId);
    return { member: memberView({ ...person, role }) };
  });

export const memberRemove: Handler<'member_remove'> = (call, { pool, user }) =>
  administerPool(call, pool, async (reader, { id: poolId }) => {
    const { db, access } = reader;
    const person = await findPerson(db, user);
    const removal = db.deleteFrom('member').where('poolId', '=', poolId).where('personId', '=', person.id);
    const { role } = found(await removal.returning('role').executeTakeFirst(), 'member');
    await requireAnOwner(reader, poolId);
    await recordAudit(db, access.signature, {
      action: 'member_removed',
      area: 'administration',
      poolId,
      concernsId: person.id,
    });
    return { member: memberView({ ...person, role }) };
  });

export const memberList: Handler<'member_list'> = async (call, { pool, ...page }) => {
  const members = call.db
    .selectFrom('member')
    .innerJoin('person', 'person.id', 'personId')
    .select(['id', 'name', 'role', 'disabledAt'])
    .where('poolId', '=', (await findPool(call, pool, 'see')).id);
  const { rows, next_cursor } = await pageById(members, 'id', 'asc', page);
  return {
    members: rows.map(memberView),
    next_cursor,
  };
};

export async function setRole(
  { db, access }: Reader,
  poolId: string,
  personId: string,
  role: Role,
): Promise<void> {
  await db
    .insertInto('member')
    .values({ poolId, personId, role })
    .onConflict((conflict) => conflict.columns(['poolId', 'personId']).doUpdateSet({ role }))
    .execute();
  await recordAudit(db, access.signature, {
    action: 'member_set',
    area: 'administration',
    poolId,
    concernsId: personId,
    details: { role },
  });
}

async function requireAnOwner({ db, access }: Reader, poolId: string): Promise<void> {
  const owners = db
    .selectFrom('member')
    .select('personId')
    .where('poolId', '=', poolId)
    .where('role', '=', 'owner');
  if (access.can('orphan', 'Pool', { id: poolId }) || (await owners.executeTakeFirst())) return;
  throw new LoreError('last_owner', 'This would leave the pool without an owner.', {
    hint: 'Make someone else an owner first.',
  });
}

function memberView(row: {
  name: string;
  role: Role;
  disabledAt: Date | null;
}): Output<'member_add'>['member'] {
  return { user: row.name, role: row.role, disabled: row.disabledAt !== null };
}
