// Every query of the graph. Each leaves out what the reader may not see before it counts or limits anything.
import type { EntityType, Stance } from '@lorepool/contract';
import type { Span } from '@lorepool/detect';
import type { Db, Filter } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';

/** One pool as one reader sees it. `scope` is a filter on the table `memory`. */
export interface View {
  db: Db;
  poolId: string;
  scope: Filter;
}

export interface Spelling {
  key: string;
  name: string;
  type: EntityType;
  isSalient: boolean;
  /** Newest first. */
  ids: string[];
}

export interface Edge {
  from: string;
  type: string;
  to: string;
  stance: Stance;
  /** The newest few. */
  evidence: { id: string; span: Span }[];
}

export interface Tally {
  key: string;
  types: EntityType[];
  isTag: boolean;
  count: number;
  /** The newest few. */
  ids: string[];
}

/** How many of the newest mentions of a name are read, so that a hub costs no more than this. */
export const COUNTED = 200;
export const EVIDENCE = 3;
const RELATIONS_READ = 4000;
const MOST_EDGES = 500;
const OVERVIEW_MEMORIES = 2000;

/** A subquery for each row, so that no plan reads all the pool's memories. */
function isSeen({ poolId, scope }: View, table: 'mention' | 'relation'): Filter {
  const row = sql.table(table);
  return sql`${row}.pool_id = ${poolId} and (select ${scope} from memory where memory.id = ${row}.memory_id)`;
}

function newestMentions(view: View, keys: string[]): RawBuilder<unknown> {
  return sql`unnest(${keys}::text[]) wanted(wanted_key), lateral (
    select * from mention where key = wanted_key and ${isSeen(view, 'mention')}
    order by memory_id desc limit ${COUNTED}) newest`;
}

async function rowsOf<Row>({ db }: View, query: RawBuilder<Row>): Promise<Row[]> {
  return (await query.execute(db)).rows;
}

export function findSpellings(view: View, keys: string[]): Promise<Spelling[]> {
  return rowsOf(
    view,
    sql<Spelling>`
      select key, name, type, is_salient, array_agg(memory_id order by memory_id desc) as ids
      from ${newestMentions(view, keys)} group by 1, 2, 3, 4 order by 1, 2, 3, 4`,
  );
}

/** With one of these keys at an end, or at both if they are to be `among` them. The most often stated first. */
export function findEdges(
  view: View,
  keys: string[],
  which: 'alias' | 'touching' | 'among',
): Promise<Edge[]> {
  const perKey = Math.max(COUNTED, Math.floor(RELATIONS_READ / Math.max(1, keys.length)));
  const at = (end: 'from_key' | 'to_key'): RawBuilder<unknown> => sql`
    select newest.* from unnest(${keys}::text[]) wanted(wanted_key), lateral (
      select * from relation
      where ${sql.ref(end)} = wanted_key and (type = 'alias') = ${which === 'alias'} and ${isSeen(view, 'relation')}
      order by memory_id desc limit ${perKey}) newest`;
  return rowsOf(
    view,
    sql<Edge>`
      select from_key as from, type, to_key as to, stance, to_json((array_agg(
        json_build_object('id', memory_id, 'span', array[span_start, span_end]) order by memory_id desc
      ))[1:${sql.lit(EVIDENCE)}]) as evidence
      from (${at('from_key')} union ${at('to_key')}) found
      where ${which !== 'among'} or (from_key = any(${keys}) and to_key = any(${keys}))
      group by 1, 2, 3, 4 order by count(*) desc, max(memory_id) desc, 1, 2, 3, 4 limit ${MOST_EDGES}`,
  );
}

function tally(view: View, memoryIds: RawBuilder<unknown>): Promise<Tally[]> {
  return rowsOf(
    view,
    sql<Tally>`
      select key, array_agg(distinct type) filter (where is_salient) as types,
        bool_or(is_salient and span_start is null) as is_tag,
        count(distinct memory_id)::int as count,
        (array_agg(distinct memory_id order by memory_id desc))[1:${sql.lit(EVIDENCE)}] as ids
      from mention where memory_id = any(array(${memoryIds}))
      group by key having bool_or(is_salient)
      order by count(distinct memory_id) filter (where is_salient) desc, count desc, bool_and(type = 'topic'), key limit ${MOST_EDGES}`,
  );
}

/** What the memories that mention these keys are about, commonest first. */
export function findCompanions(view: View, keys: string[]): Promise<Tally[]> {
  return tally(view, sql`select memory_id from ${newestMentions(view, keys)}`);
}

/** What the pool's newest memories are about, commonest first. */
export function findCommonest(view: View): Promise<Tally[]> {
  return tally(
    view,
    sql`select id from memory where pool_id = ${view.poolId} and ${view.scope} order by id desc limit ${OVERVIEW_MEMORIES}`,
  );
}

/** Keys that hold one of the fragments, or that start or end like `key` and are about as long. */
export async function findLikeKeys(view: View, key: string, fragments: string[]): Promise<string[]> {
  const holds = fragments.map((fragment) => sql`or strpos(key, ${fragment}) > 0`);
  const distance = sql`abs(length(key) - length(${key}))`;
  const rows = await rowsOf(
    view,
    sql<{ key: string }>`
      select key from (
        select distinct key from mention where pool_id = ${view.poolId} and (
          (left(key, 2) = left(${key}, 2) or right(key, 2) = right(${key}, 2)) and ${distance} <= 2
          ${sql.join(holds, sql` `)}) offset 0) alike
      where (select true from mention where mention.key = alike.key and ${isSeen(view, 'mention')} limit 1)
      order by ${distance}, key limit ${RELATIONS_READ}`,
  );
  return rows.map((row) => row.key);
}

export type Shelf = 'decisions' | 'commits' | 'memories';

/** Up to `limit` on each shelf: first those that are about it, and then the newest. */
export function findMemoryIds(
  view: View,
  keys: string[],
  limit: number,
): Promise<{ id: string; shelf: Shelf }[]> {
  return rowsOf(
    view,
    sql<{ id: string; shelf: Shelf }>`
      select id, shelf from (
        select id, shelf, row_number() over (
          partition by shelf order by is_salient or shelf = 'commits' desc, as_of desc, id desc) as place
        from (
          select memory_id, bool_or(is_salient) as is_salient from mention
          where pool_id = ${view.poolId} and key = any(${keys}) group by 1) named,
        lateral (
          select id, as_of,
            case when kind in ('decision', 'rule') then 'decisions' when kind = 'commit' then 'commits' else 'memories' end as shelf
          from memory where id = memory_id and ${view.scope} offset 0) seen) ranked
      where place <= ${limit} order by place, shelf`,
  );
}
