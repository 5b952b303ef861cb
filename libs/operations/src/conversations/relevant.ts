// Which memories a context block should hold, each list with the most wanted first.
import { IS_CLAIM } from '@lorepool/memories';
import { openField, rankMemories } from '@lorepool/search';
import { isAnyOf, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { Call, Reader } from '../call';
import { understand } from '../queries/meaning';
import { memoryScope, searchScope } from '../views/memories';
import { capturedBy } from './captured';

/** Recall's own floor is lower, as a searcher can skip a poor result. */
const LEAST_SCORE = 0.25;
const MOST_ON_TASK = 12;
const ALL: Filter = sql`true`;

/** The pool itself comes first. */
export type PoolIds = [string, ...string[]];

export interface Own {
  decisions: string[];
  handoff: string[];
  /** False where they are those of the person's last conversation, as this one has none. */
  isThisOne: boolean;
}

export async function findOwn(
  reader: Reader,
  poolId: string,
  conversation: string | undefined,
): Promise<Own> {
  const personId = reader.access.actor.id;
  const latest = await reader.db
    .selectFrom('capture')
    .select('conversation')
    .where((is) => is.and({ personId, poolId }))
    .orderBy(sql`conversation = ${conversation ?? null}`, 'desc')
    .orderBy('capturedAt', 'desc')
    .limit(1)
    .executeTakeFirst();
  const isThisOne = latest !== undefined && latest.conversation === conversation;
  const said = isCaptured(
    reader,
    sql`pool_id = ${poolId} and conversation = ${latest?.conversation ?? null}`,
  );
  const handoffs = await findIds(
    reader,
    [poolId],
    sql`kind = 'handoff' and ${isThisOne ? said : ALL}`,
    sql`author_id = ${personId}`,
  );
  return {
    decisions: await findIds(reader, [poolId], sql`kind <> 'handoff' and ${said}`),
    handoff: handoffs.slice(0, 1),
    isThisOne,
  };
}

/** Not the drafts of other conversations, which nobody has read yet. */
export function findRules(reader: Reader, poolIds: PoolIds, onTask: string[]): Promise<string[]> {
  return findIds(
    reader,
    poolIds,
    sql`kind = 'rule' and ${isNoDraft(reader)}`,
    isAnyOf('memory.id', onTask),
    sql`pool_id = ${poolIds[0]}`,
    sql`visibility = 'shared'`,
  );
}

export async function findRecent(reader: Reader, [poolId]: PoolIds): Promise<string[]> {
  const ids = await findIds(reader, [poolId], sql`kind in ('decision', 'gotcha') and ${isNoDraft(reader)}`);
  return ids.slice(0, MOST_ON_TASK);
}

export async function findOnTask(
  call: Call,
  poolIds: PoolIds,
  task: string,
  except: string[],
): Promise<{ ids: string[]; byMeaning: boolean }> {
  const understood = understand(call, task);
  const further: Filter = sql`not ${isAnyOf('memory.id', except)} and ${isNoDraft(call)} and ${IS_CLAIM}`;
  const scope = searchScope(call, { poolId: poolIds, status: 'active' }, further);
  const field = await openField(call.db, call.index, scope);
  const meaning = await understood(field);
  const ranked = await rankMemories(field, { query: task, meaning, limit: MOST_ON_TASK });
  const ids = ranked.filter(({ score }) => meaning === undefined || score >= LEAST_SCORE).map(({ id }) => id);
  return { ids, byMeaning: meaning !== undefined };
}

/** Those that pass the tests in `first` come first, and then the newest. */
async function findIds(
  reader: Reader,
  poolId: string[],
  wanted: Filter,
  ...first: Filter[]
): Promise<string[]> {
  const order = [...first, sql`as_of`, sql`accept_order`].map((key) => sql`(${key}) desc`);
  const { rows } = await sql<{ id: string }>`
    select id from memory where ${memoryScope(reader, { poolId, status: 'active' })} and ${IS_CLAIM} and ${wanted}
    order by ${sql.join(order)}`.execute(reader.db);
  return rows.map(({ id }) => id);
}

function isCaptured(reader: Reader, which: Filter): Filter {
  const notTakenBack: Filter = sql`text_hash is not null and ${which}`;
  return sql`memory.id in (select id from ${capturedBy(reader, notTakenBack)} captured)`;
}

function isNoDraft(reader: Reader): Filter {
  return sql`(visibility = 'shared' or not ${isCaptured(reader, sql`made`)})`;
}
