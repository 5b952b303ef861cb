import { isAnyOf } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import type { Reader } from '../call';

export interface CommitLink {
  /** A memory of the kind `commit`. */
  commitId: string;
  /** A decision that was captured while the commit was being written, or its published copy. */
  memoryId: string;
}

/** The links with one of these memories at either end, where the reader may read both ends. */
export async function findCommitLinks({ db, access }: Reader, ids: string[]): Promise<CommitLink[]> {
  const { rows } = await sql<CommitLink>`
    with recursive earlier (id) as (
      select id from memory where ${isAnyOf('id', ids)} and ${access.filter('read', 'Memory', 'memory')}
      union
      select before.id from earlier cross join lateral (
        select predecessor_id from succession where successor_id = earlier.id
        union all select id from memory where published_as = earlier.id
        union all select draft_id from proposal_change where result_id = earlier.id) before (id)),
    pair (commit_id, memory_id) as (
      select version.memory_id, link.memory_id
      from commit_link link join commit_version version using (pool_id, person_id, hash)
      where (version.memory_id in (select id from earlier) or link.memory_id in (select id from earlier))
        and (shares_links or person_id = ${access.actor.id})
      union
      select next.* from pair cross join lateral (
        select id, pair.memory_id from ${laterForms('pair.commit_id', sql`successor.kind = 'commit'`)}
        union all
        select pair.commit_id, id from ${laterForms('pair.memory_id', sql`successor.visibility = 'private'`)}) next)
    select commit_id, memory_id from pair
    join memory record on record.id = commit_id
    join memory decision on decision.id = memory_id
    where ${access.filter('read', 'Memory', 'record')} and ${access.filter('read', 'Memory', 'decision')}
      and (${isAnyOf('record.id', ids)} or (${isAnyOf('decision.id', ids)} and record.status <> 'superseded'))
      and (decision.visibility = 'shared' or decision.status = 'active')
    order by record.as_of, commit_id, decision.as_of, memory_id`.execute(db);
  return rows;
}

/**
 * What a memory became by publication, by approval, or by a succession that passes the test. A link follows a
 * draft's edits, but not the shared decision that overturns it.
 */
function laterForms(idColumn: string, succeeds: RawBuilder<unknown>): RawBuilder<unknown> {
  const id = sql.ref(idColumn);
  return sql`(
    select published_as from memory where memory.id = ${id} and published_as is not null
    union all select result_id from proposal_change where draft_id = ${id} and result_id is not null
    union all select successor_id from succession join memory successor on successor.id = successor_id
      where predecessor_id = ${id} and ${succeeds}) later (id)`;
}
