// An index has no rules of its own. Its admission is a memory of the kind `repository`, which only `code_update`
// makes, and it is searched by whoever reads that memory while it is active.
import { hashOf } from '@lorepool/code';
import { routeOfRemember } from '@lorepool/policy';
import type { Filter, Row, Tables } from '@lorepool/store';
import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import type { Reader } from '../call';
import { nameOf } from '../views/shared';

export interface IndexName {
  repo: string;
  branch?: string;
  private?: boolean;
}

export type IndexRow = Row<'codeIndex'> & {
  pool: string;
  admission: Pick<Row<'memory'>, 'id' | 'poolId' | 'authorId' | 'visibility' | 'status'> | null;
  proposalId: string | null;
};

/** On the tables `code_index` and `memory`. Once published, a private original no longer counts, even if it comes back. */
export const ADMITS: Filter = sql`(memory.pool_id = code_index.pool_id and memory.text_hash = code_index.admission_hash
  and memory.kind = 'repository' and memory.published_as is null)`;

/** The rows of `code_index` that the reader may search, each with its `pool`. */
export function searchableIndexes({ access }: Reader): RawBuilder<unknown> {
  return sql`(
    select code_index.*, ${nameOf('pool', 'codeIndex.poolId')} as pool from code_index where exists (
      select from memory where ${ADMITS} and status = 'active' and ${access.filter('read', 'Memory', 'memory')}))`;
}

/** Those that the reader may search, may read the proposal of, or has begun to fill. */
export function knownIndexes(
  { db, access }: Reader,
  poolId: string,
): SelectQueryBuilder<Tables & { known: IndexRow }, 'known', IndexRow> {
  const rows = sql<IndexRow>`(
    select code_index.*, ${nameOf('pool', 'codeIndex.poolId')} as pool,
      (select jsonb_build_object('id', id, 'poolId', pool_id, 'authorId', author_id, 'visibility', visibility, 'status', status)
       from memory where ${ADMITS} and status = 'active' and ${access.filter('read', 'Memory', 'memory')} limit 1) as admission,
      (select min(proposal.id) from memory join proposal on proposal.id = memory.proposal_id
       where ${ADMITS} and memory.status = 'proposed' and ${access.filter('read', 'Proposal', 'proposal')}) as proposal_id
    from code_index where pool_id = ${poolId})`;
  return db
    .selectFrom(rows.as('known'))
    .selectAll()
    .where(
      sql<boolean>`(admission is not null or proposal_id is not null or (admission_hash is null and maker_id = ${access.actor.id}))`,
    );
}

/** The index that this person's run of `index` is about. It need not be theirs to refresh. */
export async function findTarget(
  reader: Reader,
  poolId: string,
  name: IndexName,
): Promise<IndexRow | undefined> {
  const { access } = reader;
  const route = routeOfRemember(access, poolId, name.private === true);
  const named = await knownIndexes(reader, poolId)
    .where('repo', '=', name.repo)
    .where('branch', 'is not distinct from', name.branch ?? null)
    .orderBy('id')
    .execute();
  const own = named.filter(({ makerId }) => makerId === access.actor.id);
  const shared = named.find(({ admission }) => admission?.visibility === 'shared');
  const kept = own.find(({ admission }) => admission?.visibility === 'private');
  const unfinished = own.find(({ admissionHash }) => admissionHash === null);
  if (name.private) return kept ?? unfinished;

  const pending = own.find(({ proposalId }) => proposalId !== null);
  if (route !== 'private') return shared ?? kept ?? pending ?? unfinished;
  const published =
    shared?.admission && access.can('refresh', 'Memory', shared.admission) ? shared : undefined;
  return kept ?? published ?? pending ?? unfinished;
}

/** A shelf has one index of a branch, as it has one memory with a key. */
export function keyOf({ repo, branch }: Row<'codeIndex'>): string {
  return `code:${hashOf(JSON.stringify([repo, branch])).slice(0, 16)}`;
}

/** A URL, `owner/name` and a bare name all match, as far as both go. */
export function isSameRepository(one: string, other: string): boolean {
  const spell = (name: string): string =>
    `/${name
      .toLowerCase()
      .replace(/^.*(?:\/\/|@)|(?:\.git)?\/*$/g, '')
      .replace(/[:\\]/g, '/')}`;
  return spell(one).endsWith(spell(other)) || spell(other).endsWith(spell(one));
}
