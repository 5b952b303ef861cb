// What each agent has been shown. It holds ids only.
import { isAnyOf, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { Reader } from '../call';
import { readableConflicts } from '../views/conflicts';
import type { Sighting } from './sightings';

const REMEMBERED_DAYS = 14;

/** A tool call does not say which conversation makes it. */
export const NO_CONVERSATION = '';

/** What it is shown is recorded under its first conversation, and it hears the news of all. */
export interface Listener {
  tokenId: string;
  conversations: [string, ...string[]];
}

/** Without a conversation, it is taken to be the one that spoke last. */
export async function listenerOf(
  db: Db,
  tokenId: string,
  conversation: string | undefined,
  last: string | null,
): Promise<Listener> {
  if (conversation === undefined)
    return { tokenId, conversations: [NO_CONVERSATION, last ?? NO_CONVERSATION] };
  if (conversation !== last) {
    await db
      .insertInto('speaker')
      .values({ tokenId, conversation })
      .onConflict((conflict) => conflict.column('tokenId').doUpdateSet({ conversation }))
      .execute();
  }
  return { tokenId, conversations: [conversation, NO_CONVERSATION] };
}

/** On the table `given`. */
export function givenTo({ tokenId, conversations }: Listener): Filter {
  return sql`given.token_id = ${tokenId} and ${isAnyOf('given.conversation', conversations)}`;
}

export async function recordGiven(
  reader: Reader,
  { tokenId, conversations }: Listener,
  sightings: Sighting[],
): Promise<void> {
  if (sightings.length === 0) return;
  // A recall's results say it all, so its statement needs no look at the conflicts.
  const isComplete = sightings.every(({ active, rivals }) => active && rivals !== undefined);
  const rivals = isComplete
    ? sql`rivals`
    : sql`coalesce(rivals, array(
      select case when a_id = seen.id then b_id else a_id end from conflict
      where (a_id = seen.id or b_id = seen.id) and ${readableConflicts(reader, { drafts: false })}))`;
  // In one order, so that two results at once cannot deadlock.
  await sql`
    insert into given (token_id, conversation, memory_id, rival_ids)
    select ${tokenId}, ${conversations[0]}, id, ${rivals}
    from json_to_recordset(${JSON.stringify(sightings)}::text::json) as seen (id text collate "C", active boolean, rivals text[])
    where active or (select status from memory where id = seen.id) = 'active'
    order by id
    on conflict (token_id, conversation, memory_id) do update set at = now()`.execute(reader.db);
}

export async function forgetGiven(db: Db, listener: Listener, memoryId: string): Promise<void> {
  await db.deleteFrom('given').where(givenTo(listener)).where('memoryId', '=', memoryId).execute();
}

export async function forgetOldReaders(db: Db): Promise<void> {
  await db
    .deleteFrom('given')
    .where('at', '<', sql<Date>`now() - make_interval(days => ${REMEMBERED_DAYS})`)
    .execute();
}
