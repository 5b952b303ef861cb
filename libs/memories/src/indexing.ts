// What is derived from a memory so that it can be found. All of it can be made again from the memory's row.
import { GRAPH_VERSION, saveMentions } from '@lorepool/graph';
import type { Embedder, Turn } from '@lorepool/models';
import { excerptsOf, gistOf, saveKeywords, savePaths } from '@lorepool/search';
import { toVector, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { Content } from './change';
import { embedPassages, loadPassages, type Passage } from './passages';

/** Raise the first part when terms or paths are read differently. */
export const INDEX_VERSION = `2.${GRAPH_VERSION}`;
/** A longer text is committed without them, and gets them in the background. */
const MOST_EXCERPTS_AT_ONCE = 32;

/** On the table `memory`. Work that was under way must not index an erased one again. */
export const NOT_ERASED: Filter = sql`memory.status <> 'erased'`;

export interface Embedders {
  /** The detector's. */
  embedder: Embedder;
  /** Recall's, which may be the same one. */
  searcher: Embedder;
}

type Text = Pick<Content, 'text'> & Partial<Pick<Content, 'title'>>;

export interface ExcerptVectors {
  model: string;
  vectors: { spanStart: number; embedding: string }[];
}

export interface Embedded {
  sentences: Passage[];
  excerpts?: ExcerptVectors;
}

export async function embedMemory(
  { embedder, searcher }: Embedders,
  content: Text,
  turn: Turn,
): Promise<Embedded> {
  const now = searcher.ready() && excerptsOf(content.text).length <= MOST_EXCERPTS_AT_ONCE;
  const [sentences, excerpts] = await Promise.all([
    embedPassages(embedder, content, turn),
    now ? embedExcerpts(searcher, content, turn) : undefined,
  ]);
  return { sentences, excerpts };
}

export async function embedExcerpts(
  searcher: Embedder,
  { text, title }: Text,
  turn: Turn,
): Promise<ExcerptVectors> {
  const vectors: ExcerptVectors['vectors'] = [];
  for (const [spanStart, end] of excerptsOf(text)) {
    const embedding = toVector(await searcher.embed(gistOf(text.slice(spanStart, end), title), turn));
    vectors.push({ spanStart, embedding });
  }
  return { model: searcher.id, vectors };
}

/** Call it again whenever a memory's details change in place. */
export async function indexWords(trx: Db, memory: Content & { id: string }): Promise<void> {
  await saveKeywords(trx, memory);
  await savePaths(trx, memory);
  await saveMentions(trx, memory);
}

export async function saveVectors(
  trx: Db,
  memoryId: string,
  made: Embedded | { copyOf: string },
): Promise<void> {
  const { sentences, excerpts } = 'copyOf' in made ? await loadVectors(trx, made.copyOf) : made;
  await trx
    .insertInto('passage')
    .values(sentences.map((passage) => ({ ...passage, memoryId })))
    .execute();
  if (excerpts) await saveExcerptVectors(trx, memoryId, excerpts);
}

export async function saveExcerptVectors(
  trx: Db,
  memoryId: string,
  { model, vectors }: ExcerptVectors,
): Promise<void> {
  const kept = await trx
    .updateTable('memory')
    .set({ embeddedBy: model })
    .where('id', '=', memoryId)
    .where(NOT_ERASED)
    .returning('id')
    .executeTakeFirst();
  if (kept === undefined) return;
  await trx
    .insertInto('excerptVector')
    .values(vectors.map((vector) => ({ ...vector, memoryId })))
    .onConflict((row) =>
      row.columns(['memoryId', 'spanStart']).doUpdateSet({ embedding: sql`excluded.embedding` }),
    )
    .execute();
}

async function loadVectors(db: Db, memoryId: string): Promise<Embedded> {
  const rows = await db
    .selectFrom('excerptVector')
    .innerJoin('memory', 'memory.id', 'memoryId')
    .select(['embeddedBy', 'spanStart', 'embedding'])
    .where('memoryId', '=', memoryId)
    .execute();
  const vectors = rows.map(({ spanStart, embedding }) => ({ spanStart, embedding }));
  return {
    sentences: await loadPassages(db, memoryId),
    excerpts: rows[0] && { model: rows[0].embeddedBy, vectors },
  };
}
