// The work on indexes that no caller waits for. Any number of copies may do it at once.
import { repeat, type Subscription } from '@lorepool/bus';
import { lockPool, toVector, type Db, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import type { Context } from '../call';
import { LACKS_VECTOR } from './backlog';
import { ADMITS } from './indexes';

const PAUSE_MS = 2000;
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

/** A few chunks of each index that someone can search. Returns how many. */
async function embedSome({ db, embedder }: Context): Promise<number> {
  if (!embedder.ready()) return 0;
  const indexes = await db
    .selectFrom('codeIndex')
    .select(['id', 'makerId'])
    .where(sql<boolean>`exists (select from memory where ${ADMITS} and status = 'active')`)
    .execute();
  let count = 0;
  for (const { id: indexId, makerId } of indexes) {
    const made = new Map<number, string>();
    for (const { id, symbol, text } of await claimChunks(db, indexId))
      made.set(
        id,
        toVector(await embedder.embed(gistOf(symbol, text), { lane: 'background', personId: makerId })),
      );
    if (made.size > 0) await saveVectors(db, embedder.id, made);
    count += made.size;
  }
  return count;
}

async function claimChunks(
  db: Db,
  indexId: string,
): Promise<Pick<Row<'codeChunk'>, 'id' | 'symbol' | 'text'>[]> {
  const { rows } = await sql<Row<'codeChunk'>>`
    with claimed as (
      update code_vector set claimed_until = now() + interval '1 minute' where chunk_id = any(array(
        select chunk_id from code_vector
        where index_id = ${indexId} and ${LACKS_VECTOR} and (claimed_until is null or claimed_until < now())
        limit ${sql.lit(CLAIMED)} for update skip locked))
      returning chunk_id)
    select id, symbol, text from code_chunk where id = any(array(select chunk_id from claimed))`.execute(db);
  return rows;
}

/** A row that is locked is being deleted, and to wait for it could deadlock. */
async function saveVectors(db: Db, model: string, byChunk: Map<number, string>): Promise<void> {
  const vectors = sql`${JSON.stringify(Object.fromEntries(byChunk))}::text::jsonb`;
  await sql`
    update code_vector set model = ${model}, embedding = (${vectors} ->> chunk_id::text)::vector, claimed_until = null
    where chunk_id = any(array(
      select chunk_id from code_vector where chunk_id = any(${[...byChunk.keys()]}::bigint[]) for update skip locked))`.execute(
    db,
  );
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
