import { newId, now, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import { insertToken } from './token-issue';

const FULL_POWERS = {
  kind: 'personal',
  poolIds: null,
  defaultPoolId: null,
  readOnly: false,
  expiresAt: null,
} as const;

/**
 * Makes the admin on the first start, and a new token whenever none with the admin's powers is left.
 * `save` runs before the commit: a token that was stored but never written down would lock everyone out.
 */
export async function ensureAdmin(db: Db, save: (token: string) => Promise<void>): Promise<void> {
  await db.transaction().execute(async (trx) => {
    await sql`select pg_advisory_xact_lock(hashtext('lorepool admin'))`.execute(trx);
    const { id: personId } =
      (await trx.selectFrom('person').select('id').where('isAdmin', '=', true).executeTakeFirst()) ??
      (await trx
        .insertInto('person')
        .values({ id: newId('usr'), name: 'admin', isAdmin: true })
        .returning('id')
        .executeTakeFirstOrThrow());

    const usable = await trx
      .selectFrom('token')
      .select('id')
      .where((is) => is.and({ personId, kind: 'personal', readOnly: false }))
      .where('poolIds', 'is', null)
      .where('revokedAt', 'is', null)
      .where((is) => is('expiresAt', 'is', null).or('expiresAt', '>', now))
      .executeTakeFirst();
    if (usable) return;
    const { token } = await insertToken(
      trx,
      { personId, tokenLabel: null },
      { ...FULL_POWERS, personId, label: null },
    );
    await save(token);
  });
}
