import { LoreError, type User } from '@lorepool/contract';
import { newId, now, recordAudit, type Db, type Row, type Signature } from '@lorepool/store';
import type { Call, Handler } from '../call';
import { pageById } from '../paging';
import { administerPerson, markAdmin, requireAnotherAdmin } from './admins';
import { refuseTakenName } from './unique-name';

export const userCreate: Handler<'user_create'> = ({ db, access }, { name }) => {
  access.require('create', 'Person');
  return db.transaction().execute(async (trx) => {
    const person = await insertPerson(trx, access.signature, name).catch(refuseTakenName('person', name));
    return { user: userView(person) };
  });
};

export async function insertPerson(trx: Db, by: Signature, name: string): Promise<Row<'person'>> {
  const person = await trx
    .insertInto('person')
    .values({ id: newId('usr'), name })
    .returningAll()
    .executeTakeFirstOrThrow();
  await recordAudit(trx, by, { action: 'user_created', area: 'administration', concernsId: person.id });
  return person;
}

export const userDisable: Handler<'user_disable'> = (call, { name }) => setDisabled(call, name, true);
export const userEnable: Handler<'user_enable'> = (call, { name }) => setDisabled(call, name, false);
export const userPromote: Handler<'user_promote'> = (call, { name }) => setAdmin(call, name, true);
export const userDemote: Handler<'user_demote'> = (call, { name }) => setAdmin(call, name, false);

export const userList: Handler<'user_list'> = async ({ db, access }, page) => {
  access.require('inspect', 'Person');
  const people = db
    .selectFrom('person')
    .selectAll()
    .where(access.filter('inspect', 'Person', 'person'));
  const { rows, next_cursor } = await pageById(people, 'id', 'asc', page);
  return { users: rows.map(userView), next_cursor };
};

function setDisabled(call: Call, name: string, disabled: boolean): Promise<{ user: User }> {
  return administerPerson(call, 'administer', name, async ({ db, access }, person) => {
    if (disabled) await requireAnotherAdmin(db, person);
    else requireNotErased(person);
    const changed = await db
      .updateTable('person')
      .set({ disabledAt: disabled ? now : null })
      .where('id', '=', person.id)
      .returningAll()
      .executeTakeFirstOrThrow();
    const action = disabled ? 'user_disabled' : 'user_enabled';
    await recordAudit(db, access.signature, { action, area: 'administration', concernsId: person.id });
    return { user: userView(changed) };
  });
}

function setAdmin(call: Call, name: string, isAdmin: boolean): Promise<{ user: User }> {
  return administerPerson(call, 'administer', name, async ({ db, access }, person) => {
    if (person.isAdmin === isAdmin) return { user: userView(person) };
    if (isAdmin) requireEnabled(person);
    else await requireAnotherAdmin(db, person);
    await markAdmin(db, access.signature, person.id, isAdmin);
    return { user: userView({ ...person, isAdmin }) };
  });
}

function requireNotErased({ name, erasedAt }: Row<'person'>): void {
  if (erasedAt === null) return;
  throw new LoreError('not_current', `${name} was erased, and cannot come back.`, {
    hint: 'user_create adds a new person.',
  });
}

function requireEnabled({ name, disabledAt }: Row<'person'>): void {
  if (disabledAt === null) return;
  throw new LoreError('not_current', `${name} is disabled.`, { hint: 'user_enable lets them back in.' });
}

export function userView({ name, isAdmin, disabledAt, createdAt }: Row<'person'>): User {
  return { name, admin: isAdmin, disabled: disabledAt !== null, created_at: createdAt.toISOString() };
}
