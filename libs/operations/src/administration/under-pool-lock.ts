import { Access, loadActor } from '@lorepool/policy';
import { lockPool, type Row } from '@lorepool/store';
import { invalidToken } from '../authenticate';
import type { Reader } from '../call';
import { findPool } from '../lookups';

/** The caller's rights are read again under the lock, so that two owners cannot each remove the other. */
export function underPoolLock<Result>(
  { db, access }: Reader,
  poolId: string,
  work: (reader: Reader, pool: Row<'pool'>) => Promise<Result>,
): Promise<Result> {
  return db.transaction().execute(async (trx) => {
    const pool = await lockPool(trx, poolId);
    const actor = await loadActor(trx, 'id', access.actor.token.id);
    if (actor === undefined) throw invalidToken();
    return work({ db: trx, access: new Access(actor) }, pool);
  });
}

export async function administerPool<Result>(
  caller: Reader,
  name: string | undefined,
  work: (reader: Reader, pool: Row<'pool'>) => Promise<Result>,
): Promise<Result> {
  const { id } = await findPool(caller, name, 'see');
  return underPoolLock(caller, id, (reader, pool) => {
    reader.access.require('administer', 'Pool', pool);
    return work(reader, pool);
  });
}
