import { SEVERITIES, type Conflict, type Input, type Output } from '@lorepool/contract';
import type { Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { Call, Handler, Reader } from '../call';
import { keyedHash } from '../keyed-hash';
import { findPool } from '../lookups';
import { badCursor, toPage } from '../paging';
import { loadConflicts, priorityAt, readableConflicts, summarise } from '../views/conflicts';
import { memoryScope } from '../views/memories';
import { QUOTED } from '../views/shared';

type Report = Output<'conflict_check'>;

export const conflictCheck: Handler<'conflict_check'> = async (call, input) => {
  const { id: poolId } = await findPool(call, input.pool);
  const visible = { shared: sql`private_to is null`, private: sql`private_to is not null`, both: sql`true` };
  const involved =
    input.memory === undefined ? sql`true` : sql`(a_id = ${input.memory} or b_id = ${input.memory})`;
  const wanted: Filter = sql`
    conflict.pool_id = ${poolId} and severity_rank <= ${SEVERITIES.indexOf(input.min_severity)} and ${involved}
    and ${visible[input.visibility ?? 'both']} and ${readableConflicts(call, { drafts: false, status: input.status })}`;

  // Counted first: a comparison that ends in between must not leave both numbers at zero.
  const progress = await countUnchecked(call, poolId, input);
  const { at, after } = positionOf(call, input.cursor, new Date(progress.at));
  const conflicts = await loadConflicts(call, sql`${wanted} and ${after}`, { limit: input.limit + 1, at });
  const { rows, next_cursor } = toPage(conflicts, input.limit, (last) => cursorOf(call, last, at));
  return {
    notices: QUOTED,
    conflicts: rows,
    summary: await summarise(call, wanted),
    ...progress,
    next_cursor,
  };
};

export async function countUnchecked(
  reader: Reader,
  poolId: string,
  { visibility, unchecked_before: before }: Partial<Input<'conflict_check'>>,
): Promise<Pick<Report, 'unchecked' | 'at'>> {
  const sharedOnly = visibility === 'shared';
  // Unlike `exists`, an array lets both sides of the "or" use an index.
  const againstMine = sql`memory.id = any(array(
    select memory_id from private_check where person_id = ${reader.access.actor.id}))`;
  const { unchecked, at } = await reader.db
    .selectFrom('memory')
    .select(({ fn }) => fn.countAll<number>().as('unchecked'))
    // Rounded up, because a Date would drop the microseconds of a memory made just before.
    .select(sql<Date>`clock_timestamp() + interval '1 millisecond'`.as('at'))
    .where(memoryScope(reader, { poolId, status: 'active', visibility: sharedOnly ? 'shared' : undefined }))
    .where(sql<boolean>`(not checked or ${sharedOnly ? sql`false` : againstMine})`)
    .where('activatedAt', '<=', before === undefined ? sql<Date>`'infinity'` : new Date(before))
    .executeTakeFirstOrThrow();
  return { unchecked, at: at.toISOString() };
}

/** It holds the time of the first page: a recall since then must not move a conflict onto a page already read. */
function cursorOf(call: Call, { severity, id }: Conflict, at: Date): string {
  return signed(call, `${SEVERITIES.indexOf(severity)}~${at.getTime()}~${id}`);
}

/** A made-up cursor could ask whether a hidden conflict exists, or when a memory was recalled. */
function signed({ hashKey, access }: Call, position: string): string {
  return `${position}~${keyedHash(hashKey, `cursor ${access.actor.id} ${position}`).slice(0, 24)}`;
}

function positionOf(call: Call, cursor: string | undefined, now: Date): { at: Date; after: Filter } {
  if (cursor === undefined) return { at: now, after: sql`true` };
  const [rank = '', time = '', id = ''] = cursor.split('~');
  if (cursor !== signed(call, `${rank}~${time}~${id}`)) throw badCursor();
  const at = new Date(Number(time));
  const last = sql`(select ${priorityAt(at)} from conflict where id = ${id})`;
  return {
    at,
    after: sql`(severity_rank, -${priorityAt(at)}, conflict.id) > (${Number(rank)}, -${last}, ${id})`,
  };
}
