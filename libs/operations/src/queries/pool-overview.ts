import type { Output } from '@lorepool/contract';
import type { Filter } from '@lorepool/store';
import { sql } from 'kysely';
import { poolView } from '../administration/pools';
import type { Handler, Reader } from '../call';
import { countReports, IS_OPEN, readableReports } from '../feedback/reports';
import { findPool } from '../lookups';
import { readableConflicts, summarise } from '../views/conflicts';
import { memoryScope } from '../views/memories';

/** The admin sees every pool, and counts nothing in one without being a member. */
export const poolOverview: Handler<'pool_overview'> = async (call, input) => {
  const { db, access } = call;
  const pool = await findPool(call, input.pool, 'see');
  const count = async (table: 'memory' | 'proposal', wanted: Filter): Promise<number> => {
    const { rows } = await sql<{
      count: number;
    }>`select count(*) from ${sql.table(table)} where ${wanted}`.execute(db);
    return rows[0]?.count ?? 0;
  };
  return {
    pool: poolView(pool, access.actor.memberships),
    memories: await count('memory', memoryScope(call, { poolId: pool.id, status: 'active' })),
    proposals: await count(
      'proposal',
      sql`pool_id = ${pool.id} and status = 'pending' and ${access.filter('read', 'Proposal', 'proposal')}`,
    ),
    conflicts: await summarise(
      call,
      sql`pool_id = ${pool.id} and ${readableConflicts(call, { drafts: false })}`,
    ),
    feedback: await countReports(readableReports(call).where('poolId', '=', pool.id).where(IS_OPEN)),
    timeline: await timelineOf(call, pool.id, input.days),
    allowed: access.can('administer', 'Pool', pool) ? ['administer'] : [],
  };
};

async function timelineOf(
  { db, access }: Reader,
  poolId: string,
  days: number,
): Promise<Output<'pool_overview'>['timeline']> {
  const { rows } = await sql<{ day: string; opened: number; closed: number }>`
    with seen as materialized (
      select (conflict.created_at at time zone 'UTC')::date as opened_on, (closed_at at time zone 'UTC')::date as closed_on
      from conflict join memory a on a.id = a_id join memory b on b.id = b_id
      where conflict.pool_id = ${poolId} and ${access.filter('read', 'Memory', 'a')} and ${access.filter('read', 'Memory', 'b')}),
    calendar as (select (now() at time zone 'UTC')::date - ago as day from generate_series(0, ${days - 1}::int) ago)
    select to_char(day, 'YYYY-MM-DD') as day, coalesce(opened, 0) as opened, coalesce(closed, 0) as closed from calendar
    left join (select opened_on, count(*) as opened from seen group by 1) openings on opened_on = day
    left join (select closed_on, count(*) as closed from seen group by 1) closings on closed_on = day
    order by calendar.day`.execute(db);
  return rows;
}
