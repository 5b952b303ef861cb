// All that lets a person in, and what their leaving means for others.
import { rolesFrom, type Output } from '@lorepool/contract';
import { hasName, isAnyOf, lockPool, now, recordAudit, type Db, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import { IS_LIVE, markAdmin, requireAnotherAdmin } from '../administration/admins';
import type { Reader } from '../call';
import { auditInvite } from '../joining/audit-invite';
import { revokeToken } from '../revoke-token';
import { nameOf } from '../views/shared';
import { idsOf } from './selection';

type Report = Pick<Output<'user_offboard'>, 'ended' | 'pools' | 'issued_tokens'>;

export interface Departure {
  person: Row<'person'>;
  /** Every pool where they are a member or have left something. All are locked. */
  poolIds: string[];
  invites: Row<'invite'>[];
  tokenIds: string[];
  report: Report;
}

const CAUSE = 'offboarded';

/** Under the lock on admins. Invites are locked before pools, as a redemption does it. */
export async function planDeparture(trx: Db, person: Row<'person'>): Promise<Departure> {
  await requireAnotherAdmin(trx, person);
  const invites = await lockInvites(trx, person);
  const poolIds = await findPools(trx, person.id);
  for (const poolId of poolIds) await lockPool(trx, poolId);

  const tokens = trx.selectFrom('token').select('id').where('personId', '=', person.id);
  const live = tokens.where(IS_LIVE);
  const count = async (rows: { execute: () => Promise<unknown[]> }): Promise<number> =>
    (await rows.execute()).length;
  const ended = {
    tokens: await count(live),
    oauth_grants: await count(
      trx
        .selectFrom('oauthGrant')
        .select('id')
        .where('parentId', 'in', live)
        .where((is) => is('tokenId', 'is', null).or('tokenId', 'in', live)),
    ),
    sessions: await count(
      trx.selectFrom('session').select('kind').where('tokenId', 'in', live).where('expiresAt', '>', now),
    ),
    invites: invites.length,
    memberships: await count(trx.selectFrom('member').select('poolId').where('personId', '=', person.id)),
  };
  return {
    person,
    poolIds,
    invites,
    tokenIds: idsOf(await live.orderBy('id').execute()),
    report: {
      ended,
      pools: await findShortPools(trx, person.id),
      issued_tokens: await findIssued(trx, person.id),
    },
  };
}

/** Nothing of it comes back with user_enable. Returns the person as they are then. */
export async function depart(
  { db, access }: Reader,
  { person, invites, tokenIds }: Departure,
): Promise<Row<'person'>> {
  const by = access.signature;
  const event = { area: 'administration', concernsId: person.id } as const;
  for (const id of tokenIds) await revokeToken(db, by, id, CAUSE);
  const tokens = db.selectFrom('token').select('id').where('personId', '=', person.id);
  const grants = db.selectFrom('oauthGrant').select('id').where('parentId', 'in', tokens);
  await db.deleteFrom('oauthSecret').where('grantId', 'in', grants).execute();
  await db.deleteFrom('session').where('tokenId', 'in', tokens).execute();

  await db
    .updateTable('invite')
    .set({ revokedAt: now })
    .where(isAnyOf('id', idsOf(invites)))
    .execute();
  for (const invite of invites) await auditInvite(db, by, 'invite_revoked', invite);

  const memberships = await db
    .deleteFrom('member')
    .where('personId', '=', person.id)
    .returningAll()
    .execute();
  for (const { poolId, role } of memberships)
    await recordAudit(db, by, {
      ...event,
      action: 'member_removed',
      poolId,
      details: { role, cause: CAUSE },
    });

  if (person.isAdmin) await markAdmin(db, by, person.id, false);
  await recordAudit(db, by, { ...event, action: 'user_offboarded' });
  return db
    .updateTable('person')
    .set({ disabledAt: person.disabledAt ?? now })
    .where('id', '=', person.id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** A colleague who has run the leaver's invite keeps its sign-in code, which is of no use to anyone else. */
function lockInvites(trx: Db, { id, name }: Row<'person'>): Promise<Row<'invite'>[]> {
  return trx
    .selectFrom('invite')
    .selectAll()
    .where('revokedAt', 'is', null)
    .where('expiresAt', '>', now)
    .where('personalTokenId', 'is', null)
    .where((is) => is.or([hasName('name', name), is.and({ makerId: id, agentTokenId: null })]))
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
}

/** In the order in which pools are locked. */
async function findPools(db: Db, personId: string): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select pool_id as id from member where person_id = ${personId}
    union select pool_id from command where person_id = ${personId}
    union select pool_id from memory where author_id = ${personId}
    order by id`.execute(db);
  return idsOf(rows);
}

/** Also those that an earlier run took them from, so that the list can be asked for again. */
async function findShortPools(db: Db, personId: string): Promise<Report['pools']> {
  const others = (least: 'owner' | 'approver'): unknown => sql`(
    select count(*) from member join person on person.id = member.person_id
    where member.pool_id = pool.id and person.id <> ${personId} and disabled_at is null and role = any(${rolesFrom(least)}))`;
  const { rows } = await sql<
    Pick<Row<'pool'>, 'name' | 'mode' | 'requiredApprovals'> & { owners: number; approvers: number }
  >`
    select name, mode, required_approvals, ${others('owner')} as owners, ${others('approver')} as approvers from pool
    where id in (
      select pool_id from member where person_id = ${personId} and role = any(${rolesFrom('approver')})
      union select pool_id from audit
      where concerns_id = ${personId} and details ->> 'cause' = ${CAUSE} and details ->> 'role' = any(${rolesFrom('approver')}))
    order by name`.execute(db);
  return rows.flatMap(({ name, mode, requiredApprovals, owners, approvers }) => {
    const lacks: Report['pools'][number]['lacks'] = [];
    if (owners === 0) lacks.push('owner');
    if (approvers < (mode === 'PROTECTED' ? requiredApprovals : 1)) lacks.push('approver');
    return lacks.length === 0
      ? []
      : { pool: name, owners, approvers, required_approvals: requiredApprovals, lacks };
  });
}

/** Not those that came of their invites, which the invited machine made. */
function findIssued(db: Db, personId: string): Promise<Report['issued_tokens']> {
  return db
    .selectFrom('token')
    .select(['id', nameOf('person', 'token.personId').as('user'), 'label'])
    .where('issuedBy', '=', personId)
    .where('personId', '<>', personId)
    .where(IS_LIVE)
    .where(sql<boolean>`not exists (select from invite where agent_token_id = token.id)`)
    .orderBy('id')
    .execute();
}
