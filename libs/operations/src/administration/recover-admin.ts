// No operation leads here: it is for whoever has the data folder or the database's URL.
import { LoreError } from '@lorepool/contract';
import { recordAudit, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import { revokeToken } from '../revoke-token';
import { findAdmins, FULL_POWERS, IS_LIVE, lockAdmins } from './admins';
import { insertToken } from './token-issue';

export interface Recovery {
  /** The oldest admin if left out. */
  user?: string;
  /** Revoke that admin's other personal tokens. */
  revoke?: boolean;
}

export interface Recovered {
  id: string;
  token: string;
  user: string;
  revoked: string[];
  /** Their other tokens that still work, those of agents too. */
  left: string[];
}

export function recoverAdmin(db: Db, { user, revoke = false }: Recovery): Promise<Recovered> {
  return db.transaction().execute(async (trx) => {
    await lockAdmins(trx);
    const { rows } = await sql`select where to_regclass('person') is not null`.execute(trx);
    const admins = rows.length === 0 ? [] : await findAdmins(trx);
    const admin = admins.find(({ name }) => user === undefined || name.toLowerCase() === user.toLowerCase());
    if (admin === undefined) throw noSuchAdmin(admins.map(({ name }) => name));

    const { id: personId, name } = admin;
    const by = { personId, tokenLabel: 'host' };
    const others = await trx
      .selectFrom('token')
      .select(['id', 'kind'])
      .where('personId', '=', personId)
      .where(IS_LIVE)
      .orderBy('id')
      .execute();
    const revoked = others.filter(({ kind }) => revoke && kind === 'personal').map(({ id }) => id);
    const left = others.map(({ id }) => id).filter((id) => !revoked.includes(id));
    for (const id of revoked) await revokeToken(trx, by, id, 'admin_recovered');
    const { id, token } = await insertToken(trx, by, { ...FULL_POWERS, personId, label: null });
    await recordAudit(trx, by, {
      action: 'admin_recovered',
      area: 'administration',
      concernsId: personId,
      targetId: id,
      details: { revoked: revoked.length },
    });
    return { id, token, user: name, revoked, left };
  });
}

function noSuchAdmin(names: string[]): LoreError {
  if (names.length === 0)
    return new LoreError('setup', 'This database has no admin yet.', {
      hint: 'The first start of `lorepool serve` makes one.',
    });
  return new LoreError('not_found', 'No admin has that name.', {
    hint: `The admins are: ${names.join(', ')}.`,
  });
}
