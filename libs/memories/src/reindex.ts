// Brings older memories up to today's index. Each is finished on its own, so a restart loses nothing.
import type { Embedder } from '@lorepool/models';
import { differsFrom, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import { embedExcerpts, INDEX_VERSION, NOT_ERASED, replaceWords, saveExcerptVectors } from './indexing';

const BATCH = 50;

/** On the table `memory`, like the next. */
export const LACKS_WORDS: Filter = differsFrom('memory.indexedAs', INDEX_VERSION);

export function lacksVectors(searcher: Embedder): Filter {
  return differsFrom('memory.embeddedBy', searcher.id);
}

export async function reindexWords(db: Db): Promise<void> {
  for (let ids; (ids = await findBatch(db, LACKS_WORDS)).length > 0;) {
    for (const { id } of ids) {
      await db.transaction().execute(async (trx) => {
        const memory = await trx
          .updateTable('memory')
          .set({ indexedAs: INDEX_VERSION })
          .where('id', '=', id)
          .where(LACKS_WORDS)
          .where(NOT_ERASED)
          .returningAll()
          .executeTakeFirst();
        if (memory) await replaceWords(trx, memory);
      });
    }
  }
}

/** Copies that were started with different embedders would undo each other's work, so the last one started wins. */
export async function adoptSearcher(db: Db, searcher: Embedder): Promise<void> {
  await db.updateTable('deployment').set({ embedder: searcher.id }).execute();
}

export async function reembed(db: Db, searcher: Embedder): Promise<void> {
  const due: Filter = sql`${lacksVectors(searcher)} and (select embedder from deployment) = ${searcher.id}`;
  for (let batch; searcher.ready() && (batch = await findBatch(db, due)).length > 0;) {
    for (const memory of batch) {
      const vectors = await embedExcerpts(searcher, memory, { lane: 'background', personId: 'reindex' });
      await db.transaction().execute((trx) => saveExcerptVectors(trx, memory.id, vectors));
    }
  }
}

/** What recall shows comes first. Within that at random, so that several copies seldom do the same. */
function findBatch(db: Db, due: Filter): Promise<{ id: string; text: string; title: string | null }[]> {
  return db
    .selectFrom('memory')
    .select(['id', 'text', 'title'])
    .where(due)
    .where(NOT_ERASED)
    .orderBy(sql`status <> 'active', random()`)
    .limit(BATCH)
    .execute();
}
