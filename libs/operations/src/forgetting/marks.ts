// An erased row keeps a keyed hash in place of its text's, so that what sends the same text by itself is noticed:
// an import, a commit's record, a hook.
import { isAnyOf, textHashOf, type Db, type Route } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import type { Work } from '../pipeline/command';

export function markOf(textHash: RawBuilder<unknown>): RawBuilder<string> {
  return sql`encode(sha256(convert_to((select hash_key from deployment) || ${textHash}, 'utf8')), 'hex')`;
}

/**
 * The hashes of texts that were erased as the pool's or as this person's, and that nobody has written again.
 * Another's private memory or draft does not count, as a guess at it would show. Nor does one's own private memory
 * in a change that others see.
 */
export async function erasedAmong(
  db: Db,
  { poolId, personId, route }: { poolId: string; personId: string; route: Route },
  textHashes: string[],
): Promise<Set<string>> {
  const { rows } = await sql<{ hash: string }>`
    select hash from unnest(${textHashes}::text[]) hash
    where ${markOf(sql`hash`)} in (
      select text_hash from memory where pool_id = ${poolId} and status = 'erased' and (
        (author_id = ${personId} and (visibility = 'shared' or ${route === 'private'}))
        or (visibility = 'shared' and exists (select from status_change where memory_id = memory.id))))`.execute(
    db,
  );
  const erased = new Set(rows.map(({ hash }) => hash));
  if (erased.size === 0) return erased;

  const back = await db
    .selectFrom('memory')
    .select('textHash')
    .where((is) => is.and({ poolId, status: 'active' }))
    .where((is) => is.or({ visibility: 'shared', authorId: personId }))
    .where(isAnyOf('textHash', [...erased]))
    .execute();
  for (const { textHash } of back) erased.delete(textHash);
  return erased;
}

export async function wasErased(
  { db, access, pool, command: { route } }: Work,
  text: string,
): Promise<boolean> {
  return (
    (await erasedAmong(db, { poolId: pool.id, personId: access.actor.id, route }, [textHashOf(text)])).size >
    0
  );
}
