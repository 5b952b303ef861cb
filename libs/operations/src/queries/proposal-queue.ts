import { SEVERITIES } from '@lorepool/contract';
import type { Access } from '@lorepool/policy';
import { isAnyOf, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { Handler, Reader } from '../call';
import { findPool } from '../lookups';
import { badCursor, toPage } from '../paging';
import { proposalViews } from '../views/proposals';
import { QUOTED } from '../views/shared';

interface Place {
  id: string;
  /** Of the worst conflict in its group. */
  rank: number;
  group: string;
  groupSize: number;
}

export const proposalQueue: Handler<'proposal_queue'> = async (call, { pool, limit, cursor }) => {
  const { db, access } = call;
  const inPool = pool === undefined ? sql`true` : sql`proposal.pool_id = ${(await findPool(call, pool)).id}`;
  const waiting: Filter = sql`${inPool} and ${awaitingVoteOf(access)}`;

  const found = await loadPlaces(call, waiting, after(cursor), limit + 1);
  const { rows: places, next_cursor } = toPage(
    found,
    limit,
    ({ rank, group, id }) => `${rank}~${group}~${id}`,
  );
  const ids = places.map(({ id }) => id);
  const views = await proposalViews(
    call,
    await db.selectFrom('proposal').selectAll().where(isAnyOf('id', ids)).execute(),
  );
  const { total } = await db
    .selectFrom('proposal')
    .select(({ fn }) => fn.countAll<number>().as('total'))
    .where(waiting)
    .executeTakeFirstOrThrow();
  const proposals = places.flatMap(({ id, group, groupSize }) =>
    views.filter((view) => view.id === id).map((view) => ({ ...view, group, group_size: groupSize })),
  );
  return { notices: QUOTED, proposals, total, next_cursor };
};

/** On the table `proposal`. */
export function awaitingVoteOf(access: Access): Filter {
  return sql`
    proposal.status = 'pending' and ${access.filter('approve', 'Proposal', 'proposal')}
    and not exists (select from vote where proposal_id = proposal.id and person_id = ${access.actor.id})`;
}

/** Opposites are near neighbours too, so a repeat joins its group only once it is known to clash with none before it. */
async function loadPlaces({ db }: Reader, waiting: Filter, rest: Filter, limit: number): Promise<Place[]> {
  const { rows } = await sql<Place>`
    with draft as materialized (
      select distinct proposal.id as proposal_id, draft_id, coalesce(repeat_of, proposal.id) as first_id
      from proposal join proposal_change on proposal_id = proposal.id where ${waiting}),
    clash as materialized (
      select a_id as own_id, b_id as other_id, severity_rank from conflict
      where status = 'open' and a_id in (select draft_id from draft)
      union all select b_id, a_id, severity_rank from conflict
      where status = 'open' and b_id in (select draft_id from draft)),
    ranked as (
      select own.proposal_id as id, coalesce(min(severity_rank), ${sql.lit(SEVERITIES.length)}) as rank,
        case when bool_or(other.first_id = own.first_id and other.proposal_id < own.proposal_id)
               or bool_or(own.draft_id in (select id from memory where not checked and status = 'proposed'))
             then own.proposal_id else own.first_id end as "group"
      from draft own left join clash on own_id = own.draft_id left join draft other on other.draft_id = other_id
      group by own.proposal_id, own.first_id),
    placed as (
      select id, "group", min(rank) over same as rank, count(*) over same as group_size
      from ranked window same as (partition by "group"))
    select * from placed where ${rest} order by rank, "group", id limit ${limit}`.execute(db);
  return rows;
}

function after(cursor: string | undefined): Filter {
  if (cursor === undefined) return sql`true`;
  const [, rank, group, id] = /^(\d)~(prop_[0-9a-z]{26})~(prop_[0-9a-z]{26})$/.exec(cursor) ?? [];
  if (id === undefined) throw badCursor();
  return sql`(rank, "group", id) > (${Number(rank)}, ${group}, ${id})`;
}
