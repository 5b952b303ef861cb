// There is always an admin who can act.
import { LoreError } from '@lorepool/contract';
import { Access, loadActor } from '@lorepool/policy';
import { recordAudit, type Db, type Filter, type Row, type Signature } from '@lorepool/store';
import { sql } from 'kysely';
import { invalidToken } from '../authenticate';
import type { Reader } from '../call';
import { findPerson } from '../lookups';

/** A token that carries all of an admin's powers. */
export const FULL_POWERS = {
  kind: 'personal',
  poolIds: null,
  defaultPoolId: null,
  readOnly: false,
  expiresAt: null,
} as const;

/** On the table `token`. */
export const IS_LIVE: Filter = sql`(
  token.revoked_at is null and (token.expires_at is null or token.expires_at > clock_timestamp()))`;

/** Taken before any other lock, by whatever changes who is an admin. */
export async function lockAdmins(trx: Db): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext('lorepool admin'))`.execute(trx);
}

/** The caller's rights are read again under the lock, so that two admins cannot each remove the other. */
export async function administerPerson<Result>(
  caller: Reader,
  action: 'administer' | 'erase',
  name: string,
  work: (reader: Reader, person: Row<'person'>) => Promise<Result>,
): Promise<Result> {
  caller.access.require(action, 'Person');
  return caller.db.transaction().execute(async (db) => {
    await lockAdmins(db);
    const actor = await loadActor(db, 'id', caller.access.actor.token.id);
    if (actor === undefined) throw invalidToken();
    const access = new Access(actor);
    access.require(action, 'Person');
    return work({ db, access }, await findPerson(db, name));
  });
}

/** Oldest first. */
export function findAdmins(db: Db): Promise<(Row<'person'> & { canAct: boolean })[]> {
  const canAct = sql<boolean>`exists (select from token
    where person_id = person.id and kind = 'personal' and not read_only and pool_ids is null and ${IS_LIVE})`;
  return db
    .selectFrom('person')
    .selectAll()
    .select(canAct.as('canAct'))
    .where('isAdmin', '=', true)
    .where('disabledAt', 'is', null)
    .orderBy('id')
    .execute();
}

/** For whatever takes a person's powers away. */
export async function requireAnotherAdmin(trx: Db, person: Row<'person'>): Promise<void> {
  if (!person.isAdmin || (await findAdmins(trx)).some(({ id, canAct }) => canAct && id !== person.id)) return;
  throw new LoreError('last_admin', `${person.name} is the last admin with a working token.`, {
    hint: 'Make another with user_promote, and issue them a personal token. To lock out one token, revoke it.',
  });
}

export async function markAdmin(trx: Db, by: Signature, personId: string, isAdmin: boolean): Promise<void> {
  await trx.updateTable('person').set({ isAdmin }).where('id', '=', personId).execute();
  const action = isAdmin ? 'user_promoted' : 'user_demoted';
  await recordAudit(trx, by, { action, area: 'administration', concernsId: personId });
}
