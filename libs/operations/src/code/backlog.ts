import { EMBEDDER } from '@lorepool/models';
import type { Db, Filter } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import type { Reader } from '../call';
import { searchableIndexes } from './indexes';

/** On the table `code_vector`. Unlike `<>`, the two comparisons can use an index. */
export const LACKS_VECTOR: Filter = sql`(model < ${EMBEDDER.id} or model > ${EMBEDDER.id})`;

/** How many chunks of the code that the reader may search still lack their vector. */
export function countUnembeddedChunks(reader: Reader, poolId: string): Promise<number> {
  return countUnembedded(
    reader.db,
    sql`array(select id from ${searchableIndexes(reader)} searchable where pool_id = ${poolId})`,
  );
}

export async function countUnembedded(db: Db, indexIds: string[] | RawBuilder<unknown>): Promise<number> {
  const { rows } = await sql<{ count: number }>`
    select count(*)::int as count from code_vector where index_id = any(${indexIds}) and ${LACKS_VECTOR}`.execute(
    db,
  );
  return rows[0]?.count ?? 0;
}

export function countChunks(db: Db, indexId: string): Promise<{ chunks: number; unembedded: number }> {
  return db
    .selectFrom('codeVector')
    .select(sql<number>`count(*)::int`.as('chunks'))
    .select(sql<number>`count(*) filter (where ${LACKS_VECTOR})::int`.as('unembedded'))
    .where('indexId', '=', indexId)
    .executeTakeFirstOrThrow();
}
