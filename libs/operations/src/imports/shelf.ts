// The memories that a batch meets: a pool's shared ones, or its author's private ones.
import { MEMORY_STATUSES, type MemoryStatus } from '@lorepool/contract';
import { isAnyOf, type Db, type Filter, type Home, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import type { BatchRow } from './batches';

type Wording = Pick<Row<'memory'>, 'textHash' | 'rejected'>;
type Kinded = Partial<Pick<Row<'memory'>, 'kind'> & Pick<Row<'importLine'>, 'item'>>;
export type Known = Omit<Row<'memory'>, 'status'> & { status: MemoryStatus } & {
  imported: Row<'importedMemory'> | undefined;
};

/** What makes a line and a memory the same. */
export const identityOf = ({ textHash, rejected }: Wording): string => (rejected ? `!${textHash}` : textHash);

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

export function onShelf({
  poolId,
  route,
  authorId,
}: Pick<BatchRow, 'poolId' | 'route' | 'authorId'>): Filter {
  const whose =
    route === 'private'
      ? sql`visibility = 'private' and author_id = ${authorId}`
      : sql`visibility = 'shared'`;
  return sql`(pool_id = ${poolId} and ${whose} and ${isAnyOf('status', MEMORY_STATUSES)})`;
}

/** Oldest first. In two queries, as the planner has no statistics yet for what an import has just written. */
export async function loadKnown(db: Db, filter: Filter): Promise<Known[]> {
  const memories = await db.selectFrom('memory').selectAll().where(filter).orderBy('seq').execute();
  const ids = memories.map(({ id }) => id);
  const rows = await db.selectFrom('importedMemory').selectAll().where(isAnyOf('memoryId', ids)).execute();
  const imported = new Map(rows.map((row) => [row.memoryId, row]));
  return memories.map((memory) => ({ ...memory, imported: imported.get(memory.id) }) as Known);
}

export async function loadById(db: Db, ids: (string | null)[]): Promise<Map<string | null, Known>> {
  const known = await loadKnown(
    db,
    isAnyOf(
      'id',
      ids.filter((id) => id !== null),
    ),
  );
  return new Map(known.map((memory) => [memory.id, memory]));
}

/** For each wording, its active memory, or else the last one that was. */
export async function loadTwins(
  db: Db,
  shelf: Filter,
  wordings: (Wording & Kinded)[],
): Promise<Map<string, Known>> {
  const hashes = wordings.map(({ textHash }) => textHash);
  const commits = new Set(
    wordings.filter(({ kind, item }) => (kind ?? item?.kind) === 'commit').map(identityOf),
  );
  // A commit's message may be the very rule that it added, and a record is never judged.
  const isComparable = (memory: Known): boolean =>
    memory.kind !== 'commit' || memory.imported !== undefined || commits.has(identityOf(memory));
  const twins = new Map<string, Known>();
  for (const memory of await loadKnown(db, sql`${shelf} and ${isAnyOf('textHash', hashes)}`))
    if (isComparable(memory) && twins.get(identityOf(memory))?.status !== 'active')
      twins.set(identityOf(memory), memory);
  return twins;
}

export function isRetiredByPerson({ status, seq, imported }: Known): boolean {
  return status !== 'active' && imported?.retiredSeq !== seq;
}

/** A published memory still follows its file, so that publishing the next batch can update the copy. */
export function isFollowed(memory: Known): boolean {
  return memory.status === 'active' || (memory.publishedAs !== null && isRetiredByPerson(memory));
}

export function homeOf({ imported, source, asOf, frontMatter }: Known): Home | null {
  if (imported === undefined) return null;
  const { sourceId, path, details } = imported;
  return { sourceId, path, details, source, asOf: asOf.toISOString(), frontMatter };
}

/** What the live files of a shelf say, among the lines that the filter takes. */
export async function loadLiveLines(
  db: Db,
  shelf: string,
  filter: Filter,
): Promise<(Row<'importLine'> & { sourceId: string })[]> {
  const { rows } = await sql<Row<'importLine'> & { sourceId: string }>`
    select line.*, file.source_id from import_line line, lateral (
      select source_id from import_file
      where batch_id = line.batch_id and path = line.path and live and shelf = ${shelf} limit 1) file
    where ${filter} order by line.path, line.position`.execute(db);
  return rows;
}
