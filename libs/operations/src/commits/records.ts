// What a pool holds of some commits, as far as one person may know.
import type { CommitState } from '@lorepool/contract';
import { isAnyOf, type Filter } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import type { Reader } from '../call';

/** From the one that counts most. */
const STATES = ['known', 'waiting', 'declined'] as const;

export interface Held {
  id: string;
  state: (typeof STATES)[number];
  isActive: boolean;
}

/** The records and drafts among a table of `id` and other columns, the best first. A stale draft counts for nothing. */
export async function findHeld<Columns>(
  { db, access }: Reader,
  candidates: RawBuilder<unknown>,
  again: boolean,
): Promise<(Held & Columns)[]> {
  const { rows } = await sql<Held & Columns>`
    select * from (
      select candidate.*, memory.status = 'active' as is_active, case
        when ${access.filter('read', 'Memory', 'memory')} then 'known'
        when proposal.status = 'pending' then 'waiting'
        when proposal.status in ('rejected', 'withdrawn', 'expired') and not ${again} then 'declined' end as state
      from (${candidates}) candidate join memory on memory.id = candidate.id
      left join proposal on proposal.id = memory.proposal_id and ${access.filter('read', 'Proposal', 'proposal')}) held
    where state is not null
    order by is_active desc, array_position(${STATES}::text[], state), id desc`.execute(db);
  return rows;
}

/** A table of `hash` and `id`: the records of the commits that pass a test on `hash`. */
export function recordsOf({ access }: Reader, poolId: string, wanted: Filter): RawBuilder<unknown> {
  return sql`
    select hash, id from (
      select source->>'commit' as hash, id from memory where pool_id = ${poolId} and kind = 'commit') own where ${wanted}
    union
    select hash, memory_id from commit_version where pool_id = ${poolId} and person_id = ${access.actor.id} and ${wanted}`;
}

export async function findStates(
  reader: Reader,
  poolId: string,
  hashes: string[],
  again: boolean,
): Promise<CommitState[]> {
  const held = await findHeld<{ hash: string }>(
    reader,
    recordsOf(reader, poolId, isAnyOf('hash', hashes)),
    again,
  );
  const states = new Map(held.reverse().map(({ hash, state }) => [hash, state]));
  return hashes.map((hash) => states.get(hash) ?? 'new');
}

/** The records of other versions of a change. A published record has the marks of its private original. */
export function findVersions(
  reader: Reader,
  poolId: string,
  { marks, files }: { marks: string[]; files: string[] },
  again: boolean,
): Promise<(Held & { committedAt: Date; amends: string[] })[]> {
  const versions = sql`
    select unnest(array[memory.id, published_as]) as id, committed_at, amends
    from commit_version version join memory on memory.id = memory_id
    where version.pool_id = ${poolId} and marks && ${marks}::text[]
      and (paths && ${files}::text[] or paths = '{}' or ${files.length === 0})`;
  return findHeld(reader, versions, again);
}
