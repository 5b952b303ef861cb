import { textHashOf, type Db, type Tables } from '@lorepool/store';
import type { SelectQueryBuilder } from 'kysely';
import type { MemoryRow, Shelf } from './change';

function memoriesOn(
  db: Db,
  { poolId, visibility, personId }: Shelf,
): SelectQueryBuilder<Tables, 'memory', MemoryRow> {
  return db
    .selectFrom('memory')
    .selectAll()
    .where('poolId', '=', poolId)
    .where('visibility', '=', visibility)
    .$if(visibility === 'private', (query) => query.where('authorId', '=', personId));
}

export function findActiveTwin(db: Db, shelf: Shelf, text: string): Promise<MemoryRow | undefined> {
  return memoriesOn(db, shelf)
    .where('textHash', '=', textHashOf(text))
    .where('status', '=', 'active')
    .executeTakeFirst();
}

export function findRetiredTwin(db: Db, shelf: Shelf, text: string): Promise<MemoryRow | undefined> {
  return memoriesOn(db, shelf)
    .where('textHash', '=', textHashOf(text))
    .where('status', 'in', ['superseded', 'invalid'])
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
}

export async function findKeyHolder(
  db: Db,
  shelf: Shelf,
  key: string | null,
): Promise<MemoryRow | undefined> {
  if (key === null) return undefined;
  return memoriesOn(db, shelf).where('key', '=', key).where('status', '=', 'active').executeTakeFirst();
}
