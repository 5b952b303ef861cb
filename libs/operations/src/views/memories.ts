import type { Memory, MemoryFilters, MemoryStatus } from '@lorepool/contract';
import { governors, type Scope } from '@lorepool/search';
import { hasName, isAnyOf, type Filter } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import type { Reader } from '../call';
import { authorOf, contentView, nameOf } from './shared';

/** In the order of `ids`, less any that the reader may not read. */
export async function loadMemories({ db, access }: Reader, ids: string[]): Promise<Memory[]> {
  const readableAmong = (others: RawBuilder<unknown>): RawBuilder<string[]> => sql`array(
    select other.id from memory other
    where other.id = any(array(${others})) and ${access.filter('read', 'Memory', 'other')} order by other.id)`;

  const rows = await db
    .selectFrom('memory')
    .selectAll('memory')
    .select([
      nameOf('pool', 'memory.poolId').as('pool'),
      nameOf('person', 'memory.authorId').as('author'),
      readableAmong(sql`select predecessor_id from succession where successor_id = memory.id`).as(
        'supersedes',
      ),
      readableAmong(sql`select successor_id from succession where predecessor_id = memory.id`).as(
        'supersededBy',
      ),
      readableAmong(sql`
        select case when a_id = memory.id then b_id else a_id end from conflict
        where conflict.status = 'open' and (a_id = memory.id or b_id = memory.id)`).as('disputedBy'),
    ])
    .where(isAnyOf('memory.id', ids))
    .where(access.filter('read', 'Memory', 'memory'))
    .orderBy(sql`array_position(${ids}::text[], memory.id)`)
    .execute();

  return rows.map((row) => ({
    id: row.id,
    pool: row.pool,
    ...contentView(row),
    author: authorOf(row),
    created_at: row.createdAt.toISOString(),
    status: row.status as MemoryStatus,
    visibility: row.visibility,
    artifact: row.artifact,
    published_as: row.publishedAs,
    supersedes: row.supersedes,
    superseded_by: row.status === 'superseded' ? row.supersededBy : [],
    disputed_by: row.disputedBy,
  }));
}

type Wanted = MemoryFilters & { poolId: string | string[] | undefined; status: MemoryStatus | 'all' };

/** The memories that the reader may read and has asked for, as a filter on the table `memory`. */
export function memoryScope({ access }: Reader, wanted: Wanted): Filter {
  const { poolId, status, kind, tags, author, visibility, scope, path, since, until } = wanted;
  const tests = [
    access.filter('read', 'Memory', 'memory'),
    poolId && isAnyOf('memory.poolId', [poolId].flat()),
    status !== 'all' && sql`memory.status = ${status}`,
    kind && sql`memory.kind = ${kind}`,
    tags && sql`memory.tags @> ${tags}::text[]`,
    author && sql`memory.author_id in (select id from person where ${hasName('name', author)})`,
    visibility && sql`memory.visibility = ${visibility}`,
    ...Object.entries(scope ?? {}).map(
      ([part, name]) => sql`lower(memory.scope ->> ${part}::text) = lower(${name})`,
    ),
    path && sql`memory.id in (select memory_id from ${governors([path])} governor)`,
    since && sql`memory.as_of >= ${new Date(since)}`,
    until && sql`memory.as_of <= ${endOf(until)}`,
  ];
  return sql`(${sql.join(tests.filter(Boolean), sql` and `)})`;
}

/** The same for a search, with any further test on the table `memory`. */
export function searchScope(reader: Reader, wanted: Wanted, further?: Filter): Scope {
  const { poolId, status, ...filters } = wanted;
  const { actor } = reader.access;
  const poolIds = new Set([poolId ?? actor.memberships.map((member) => member.poolId)].flat());
  const filter = memoryScope(reader, wanted);
  return {
    filter: further === undefined ? filter : sql`${filter} and ${further}`,
    admits: (shelf) =>
      poolIds.has(shelf.poolId) &&
      (status === 'all' || shelf.status === status) &&
      reader.access.can('read', 'Memory', shelf),
    isNarrowed: [further, ...Object.values(filters)].some((test) => test !== undefined),
  };
}

/** A date alone takes in its whole day, in UTC. */
export function endOf(instant: string): Date {
  return new Date(instant.includes('T') ? instant : `${instant}T23:59:59.999Z`);
}
