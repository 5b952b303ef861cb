import { sql, type RawBuilder } from 'kysely';
import type { Reader } from '../call';
import { IS_LATE_WRITE } from './late-writes';

/** For each kind of news: if false there is none. If true, the policy may yet leave nothing to tell. */
export type Leads = Record<'retirements' | 'lateWrites' | 'disputes' | 'reports', boolean>;

export interface Glance {
  /** The conversation that spoke last on this token. */
  lastConversation: string | null;
  leads: Partial<Leads>;
}

const disputed = (own: string, rival: string): RawBuilder<unknown> =>
  sql.raw(`exists (
  select from given join conflict on ${own} = memory_id
  where token_id = token and conversation in ('', listening) and status = 'open' and ${rival} <> all (rival_ids)
    and coalesce(private_to, person) = person and (select status from memory where id = ${rival}) = 'active')`);

/** Mostly there is no news, which one short statement can say. Each test is a wider form of one kind's own query. */
export async function glance({ db, access: { actor } }: Reader, conversation?: string): Promise<Glance> {
  const { rows } = await sql<Leads & Pick<Glance, 'lastConversation'>>`
    with asker as (
      select token, person, last.conversation as last, coalesce(named, last.conversation, '') as listening
      from (select ${actor.token.id}::text as token, ${actor.id}::text as person, ${conversation ?? null}::text as named) asked
        left join speaker last on token_id = token)
    select last as last_conversation,
      exists (
        select from given join memory on id = memory_id
        where token_id = token and conversation in ('', listening) and status in ('superseded', 'invalid')) as retirements,
      exists (select from command where token_id = token and ${IS_LATE_WRITE}) as late_writes,
      ${disputed('a_id', 'b_id')} or ${disputed('b_id', 'a_id')} as disputes,
      exists (
        select from feedback where untold_to = person and dismissed_by is null
          and (select status from memory where id = memory_id) = 'active') as reports
    from asker`.execute(db);
  const { lastConversation = null, ...leads } = rows[0] ?? {};
  return { lastConversation, leads };
}
