import { MEMORY_STATUSES, type Output } from '@lorepool/contract';
import type { Access } from '@lorepool/policy';
import { isAnyOf, type Db, type Filter } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import { findOrphanedIndexes } from './erase';
import { losesText } from './proposals';
import { findQueued } from './queued-work';
import { allIdsOf, IS_DRAFT, type Selection } from './selection';

export type Counts = Output<'memory_erase'>['counts'];

export const NOTHING: Counts = {
  memories: 0,
  proposals: 0,
  conflicts: 0,
  vectors: 0,
  keyword_rows: 0,
  graph_rows: 0,
  feedback: 0,
  code_indexes: 0,
  queued_commands: 0,
};

/** Whose view is counted. More may go than they see, and it leaves no trace in the counts. */
export interface View {
  personId: string;
  /** On the table `memory`. */
  memories: Filter;
  /** On the table `proposal`. */
  proposals: Filter;
}

export function viewOf(access: Access): View {
  return {
    personId: access.actor.id,
    memories: access.filter('read', 'Memory', 'memory'),
    proposals: access.filter('read', 'Proposal', 'proposal'),
  };
}

/** What a person would read as a writer in every pool, as a leaver is a member of none. */
export function viewOfAuthor(personId: string): View {
  return {
    personId,
    memories: sql`(${isAnyOf('memory.status', MEMORY_STATUSES)} and (visibility = 'shared' or memory.author_id = ${personId}))`,
    proposals: sql`proposal.author_id = ${personId}`,
  };
}

/** Before the erasure. `ids` are the memories and proposals among the counts. */
export async function countErasure(
  db: Db,
  view: View,
  selection: Selection,
): Promise<{ counts: Counts; ids: string[] }> {
  const isSeen = sql`(${view.memories} or (${IS_DRAFT} and exists (
    select from proposal where proposal.id = memory.proposal_id and ${view.proposals})))`;
  const rowsIn = (table: string): RawBuilder<number> =>
    sql`(select count(*) from ${sql.table(table)} where memory_id in (select id from seen))`;
  type Tally = Omit<Counts, 'memories' | 'proposals' | 'code_indexes' | 'queued_commands'>;
  const { rows } = await sql<{ tally: Tally; memoryIds: string[]; proposalIds: string[] }>`
    with seen as materialized (
      select id, ${IS_DRAFT} as is_draft from memory where ${isAnyOf('id', allIdsOf(selection))} and ${isSeen})
    select array(select id from seen where not is_draft order by id) as memory_ids,
      array(select id from proposal where ${losesText(selection)} and ${view.proposals} order by id) as proposal_ids,
      jsonb_build_object(
        'conflicts', (select count(*) from conflict
          where pool_id = ${selection.poolId} and (a_id in (select id from seen) or b_id in (select id from seen))
            and 2 = (select count(*) from memory where id in (a_id, b_id) and ${isSeen})),
        'vectors', ${rowsIn('passage')} + ${rowsIn('excerptVector')},
        'keyword_rows', ${rowsIn('excerpt')} + ${rowsIn('governedPath')},
        'graph_rows', ${rowsIn('mention')} + ${rowsIn('relation')},
        'feedback', (select count(*) from feedback where memory_id in (select id from seen) and dismissed_by is null)
      ) as tally`.execute(db);
  const { tally, memoryIds = [], proposalIds = [] } = rows[0] ?? {};
  const queued = await findQueued(db, selection);
  return {
    counts: {
      ...NOTHING,
      ...tally,
      memories: memoryIds.length,
      proposals: proposalIds.length,
      code_indexes: (await findOrphanedIndexes(db, selection)).length,
      queued_commands: queued.filter(({ personId }) => personId === view.personId).length,
    },
    ids: [...memoryIds, ...proposalIds],
  };
}

export function sumOf(one: Counts, other: Partial<Counts>): Counts {
  const sum = { ...one };
  for (const name of Object.keys(sum) as (keyof Counts)[]) sum[name] += other[name] ?? 0;
  return sum;
}
