import { textHashOf, type Db, type Filter, type Tables } from '@lorepool/store';
import { sql, type SelectQueryBuilder } from 'kysely';
import { commitOf, differingDetails, type MemoryChange, type MemoryRow } from './change';

/** A change's shelf is where its key and duplicates count: a pool's shared memories, or its author's private ones. */
function memoriesOn(
  db: Db,
  { poolId, visibility, by }: MemoryChange,
): SelectQueryBuilder<Tables, 'memory', MemoryRow> {
  return db
    .selectFrom('memory')
    .selectAll()
    .where('poolId', '=', poolId)
    .where('visibility', '=', visibility)
    .$if(visibility === 'private', (query) => query.where('authorId', '=', by.personId));
}

/**
 * The active memory that makes a change's text a duplicate. A successor is one only if nothing would be lost
 * by leaving it out: it may refile its predecessor's text, or carry a key or a scope that the twin lacks.
 */
export async function findActiveTwin(db: Db, change: MemoryChange): Promise<MemoryRow | undefined> {
  const content = change.addition?.content;
  if (content === undefined) return undefined;
  const twins = await memoriesOn(db, change)
    .where('textHash', '=', textHashOf(content.text))
    .where('status', '=', 'active')
    .where(
      sql<boolean>`(case when kind = 'commit' then source->>'commit' end) is not distinct from ${commitOf(content) ?? null}`,
    )
    .where('rejected', '=', content.rejected)
    .orderBy('id')
    .execute();
  if (change.action !== 'supersede') return twins.find(({ key }) => key === content.key) ?? twins[0];

  return twins.find((twin) => {
    const differing = differingDetails(twin, content);
    const isTarget = change.targets.some(({ id }) => id === twin.id);
    return isTarget ? differing.length === 0 : !differing.includes('key') && !differing.includes('scope');
  });
}

export function findRetiredTwin(db: Db, change: MemoryChange, text: string): Promise<MemoryRow | undefined> {
  return memoriesOn(db, change)
    .where('textHash', '=', textHashOf(text))
    .where('status', 'in', ['superseded', 'invalid'])
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
}

export async function findKeyHolder(
  db: Db,
  change: MemoryChange,
  key: string | null,
): Promise<MemoryRow | undefined> {
  if (key === null) return undefined;
  return memoriesOn(db, change)
    .where('key', '=', key)
    .where('status', '=', 'active')
    .where((is) => is.not(borrowsKey(change)))
    .executeTakeFirst();
}

/** A rival that was approved as a memory's successor holds its key only until that memory comes back. */
export function borrowsKey({ action, targets: [target] }: MemoryChange): Filter {
  if (action !== 'reactivate' || !target?.key) return sql`false`;
  return sql`(key = ${target.key} and memory.id in (
    select successor_id from succession join conflict on successor_id in (a_id, b_id) and predecessor_id in (a_id, b_id)
    where predecessor_id = ${target.id}))`;
}
