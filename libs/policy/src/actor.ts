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

/** On the table `person`. */
const MEMBERSHIPS = sql<Membership[]>`(
  select coalesce(json_agg(json_build_object('poolId', pool_id, 'role', role, 'mode', mode, 'archived', archived,
    'selfApproves', self_approval and 1 = (
      select count(*) from member peer join person approver on approver.id = peer.person_id
      where peer.pool_id = pool.id and peer.role = any(${rolesFrom('approver')}) and approver.disabled_at is null))), '[]')
  from member join pool on pool.id = pool_id where person_id = person.id)`.as('memberships');

/** Undefined for an unknown or revoked token, or a disabled person. Expiry is for the caller to check. */
export async function loadActor(db: Db, by: 'id' | 'hash', value: string): Promise<Actor | undefined> {
  const found = await db
    .selectFrom('token')
    .innerJoin('person', 'person.id', 'token.personId')
    .select(['token.id', 'kind', 'label', 'poolIds', 'defaultPoolId', 'readOnly', 'expiresAt'])
    .select(['personId', 'name', 'isAdmin', MEMBERSHIPS])
    .where(`token.${by}`, '=', value)
    .where('revokedAt', 'is', null)
    .where('disabledAt', 'is', null)
    .executeTakeFirst();
  if (found === undefined) return undefined;

  const { personId, name, isAdmin, memberships, ...token } = found;
  return { id: personId, name, isAdmin, token, memberships };
}

/** A person with all of their rights, as through a personal token that nothing narrows. */
export async function loadPerson(db: Db, id: string): Promise<Actor | undefined> {
  const person = await db
    .selectFrom('person')
    .select(['id', 'name', 'isAdmin', MEMBERSHIPS])
    .where('id', '=', id)
    .where('disabledAt', 'is', null)
    .executeTakeFirst();
  const unlimited = { label: null, poolIds: null, defaultPoolId: null, readOnly: false, expiresAt: null };
  const token = { id: '', kind: 'personal', ...unlimited } as const;
  return person && { ...person, token };
}
