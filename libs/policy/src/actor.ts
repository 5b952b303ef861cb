import { rolesFrom, type Mode, type Role } from '@lorepool/contract';
import type { Db, Row } from '@lorepool/store';
import { sql } from 'kysely';

export interface Membership {
  poolId: string;
  role: Role;
  mode: Mode;
  archived: boolean;
  /** The pool has `self_approval`, and only one approver. */
  selfApproves: boolean;
}

/** Everything that the rules depend on: a person, as seen through one token. */
export interface Actor {
  id: string;
  name: string;
  isAdmin: boolean;
  token: Pick<Row<'token'>, 'id' | 'kind' | 'label' | 'poolIds' | 'defaultPoolId' | 'readOnly' | 'expiresAt'>;
  memberships: Membership[];
}

/** Undefined for an unknown or revoked token, or a disabled person. Expiry is for the caller to check. */
export async function loadActor(db: Db, by: 'id' | 'hash', value: string): Promise<Actor | undefined> {
  const found = await db
    .selectFrom('token')
    .innerJoin('person', 'person.id', 'token.personId')
    .select(['token.id', 'kind', 'label', 'poolIds', 'defaultPoolId', 'readOnly', 'expiresAt'])
    .select(['personId', 'name', 'isAdmin'])
    .where(`token.${by}`, '=', value)
    .where('revokedAt', 'is', null)
    .where('disabledAt', 'is', null)
    .executeTakeFirst();
  if (found === undefined) return undefined;

  const { personId, name, isAdmin, ...token } = found;
  return { id: personId, name, isAdmin, token, memberships: await loadMemberships(db, personId) };
}

/** A person with all of their rights, as through a personal token that nothing narrows. */
export async function loadPerson(db: Db, id: string): Promise<Actor | undefined> {
  const person = await db
    .selectFrom('person')
    .select(['id', 'name', 'isAdmin'])
    .where('id', '=', id)
    .where('disabledAt', 'is', null)
    .executeTakeFirst();
  const unlimited = { label: null, poolIds: null, defaultPoolId: null, readOnly: false, expiresAt: null };
  const token = { id: '', kind: 'personal', ...unlimited } as const;
  return person && { ...person, token, memberships: await loadMemberships(db, id) };
}

function loadMemberships(db: Db, personId: string): Promise<Membership[]> {
  const approvers = sql`
    select count(*) from member peer join person on person.id = peer.person_id
    where peer.pool_id = pool.id and peer.role = any(${rolesFrom('approver')}) and person.disabled_at is null`;
  return db
    .selectFrom('member')
    .innerJoin('pool', 'pool.id', 'member.poolId')
    .select(['poolId', 'role', 'mode', 'archived'])
    .select(sql<boolean>`pool.self_approval and (${approvers}) = 1`.as('selfApproves'))
    .where('personId', '=', personId)
    .execute();
}
