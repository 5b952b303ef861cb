import { newId, type Db } from '@lorepool/store';
import { findAdmins, FULL_POWERS, lockAdmins } from './admins';
import { insertToken } from './token-issue';

/**
 * Makes the admin on the first start, and a new token whenever none with an admin's powers is left.
 * `save` runs before the commit: a token that was stored but never written down would lock everyone out.
 */
export async function ensureAdmin(db: Db, save: (token: string) => Promise<void>): Promise<void> {
  await db.transaction().execute(async (trx) => {
    await lockAdmins(trx);
    const admins = await findAdmins(trx);
    if (admins.some(({ canAct }) => canAct)) return;
    const { id: personId } =
      admins[0] ??
      (await trx
        .insertInto('person')
        .values({ id: newId('usr'), name: 'admin', isAdmin: true })
        .returning('id')
        .executeTakeFirstOrThrow());

    const { token } = await insertToken(
      trx,
      { personId, tokenLabel: null },
      { ...FULL_POWERS, personId, label: null },
    );
    await save(token);
  });
}
