// The work on indexes that no caller waits for. Any number of copies may do it at once.
import { repeat, type Subscription } from '@lorepool/bus';
import { lockPool, toVector, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { Context } from '../call';
import { LACKS_VECTOR } from './backlog';
import { ADMITS } from './indexes';

const PAUSE_MS = 1000;
const SWEEP_MS = 10 * 60_000;
/** So few that the indexes take turns, and that little waits for the claim of a copy that died. */
const CLAIMED = 16;
/** The model was trained on no more than about this. */
const GIST_LENGTH = 800;

export function startCodeWork(context: Context): Subscription[] {
  const { db, log } = context;
  let stopped = false;
  async function embedAll(): Promise<void> {
    while (!stopped && (await embedSome(context)) > 0);
  }
  return [
    repeat(PAUSE_MS, log, embedAll),
    repeat(SWEEP_MS, log, () => deleteAbandonedIndexes(db)),
    { stop: () => void (stopped = true) },
  ];
}

async function embedSome({ db, embedder }: Context): Promise<number> {
  if (!embedder.ready()) return 0;
  const { rows } = await sql<{
    indexId: string;
    hash: string;
    makerId: string;
    symbol: string | null;
    text: string;
  }>`
    with claimed as (
      update code_vector set claimed_until = now() + interval '1 minute'
      from code_index, lateral (
        select hash from code_vector
        where index_id = code_index.id and ${LACKS_VECTOR} and (claimed_until is null or claimed_until < now())
          and exists (select from code_chunk where index_id = code_vector.index_id and hash = code_vector.hash)
        limit ${sql.lit(CLAIMED)} for update skip locked) free
      where code_vector.index_id = code_index.id and code_vector.hash = free.hash
        and exists (select from memory where ${ADMITS} and status = 'active')
      returning index_id, free.hash, maker_id)
    select * from claimed, lateral (
      select symbol, text from code_chunk where index_id = claimed.index_id and hash = claimed.hash limit 1) chunk`.execute(
    db,
  );
  const made: object[] = [];
  for (const { indexId, hash, makerId, symbol, text } of rows) {
    const vector = await embedder.embed(gistOf(symbol, text), { lane: 'background', personId: makerId });
    made.push({ index_id: indexId, hash, embedding: toVector(vector) });
  }
  if (made.length === 0) return 0;
  // A row that is locked is being deleted, and to wait for it could deadlock.
  await sql`
    update code_vector set model = ${embedder.id}, embedding = made.embedding::vector, claimed_until = null
    from (
      select given.* from jsonb_to_recordset(${JSON.stringify(made)}::text::jsonb)
        as given (index_id text, hash text, embedding text)
      join code_vector using (index_id, hash) for update of code_vector skip locked) made
    where code_vector.index_id = made.index_id and code_vector.hash = made.hash`.execute(db);
  return made.length;
}

/** The model knows prose, so it gets the words of names and comments without the punctuation. */
function gistOf(symbol: string | null, text: string): string {
  return `${symbol ?? ''} ${text}`
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .slice(0, GIST_LENGTH)
    .toWellFormed();
}

/** An index that was removed, rejected or left unfinished is kept for a day, in which it can come back. */
export async function deleteAbandonedIndexes(db: Db): Promise<void> {
  const isAbandoned = sql<boolean>`touched_at < now() - interval '1 day' and not exists (
    select from memory where ${ADMITS} and (status in ('active', 'proposed') or exists (
      select from status_change where memory_id = memory.id and at > now() - interval '1 day')))`;
  const abandoned = await db.selectFrom('codeIndex').select(['id', 'poolId']).where(isAbandoned).execute();
  for (const { id, poolId } of abandoned) {
    await db.transaction().execute(async (trx) => {
      await lockPool(trx, poolId);
      await trx.deleteFrom('codeIndex').where('id', '=', id).where(isAbandoned).execute();
    });
  }
}
