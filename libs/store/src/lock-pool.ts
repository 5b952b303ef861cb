import type { Db, Row } from './tables';

/**
 * Every change to a pool's memories, proposals, conflicts, members or mode takes this lock first. So what
 * a transaction reads after it stays true until it commits, and no two can deadlock.
 */
export function lockPool(trx: Db, poolId: string): Promise<Row<'pool'>> {
  return trx
    .selectFrom('pool')
    .selectAll()
    .where('id', '=', poolId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
}
