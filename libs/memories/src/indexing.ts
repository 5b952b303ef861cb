// What is derived from a memory so that it can be found. All of it can be made again from the memory's row.
import { GRAPH_VERSION, graphWrites } from '@lorepool/graph';
import type { Embedder, Turn } from '@lorepool/models';
import { excerptsOf, gistOf, keywordWrite, pathWrite } from '@lorepool/search';
import { insertion, toVector, writeTogether, type Db, type Filter, type Write } from '@lorepool/store';
import { sql } from 'kysely';
import type { Content } from './change';
import { embedPassages, loadPassages, type Passage } from './passages';

/** Raise the first part when terms or paths are read differently. */
export const INDEX_VERSION = `3.${GRAPH_VERSION}`;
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

export async function embedMemory(models: Embedders, content: Text, turn: Turn): Promise<Embedded> {
  const embedder = remembering(models.embedder);
  const searcher = models.searcher === models.embedder ? embedder : models.searcher;
  const now = searcher.ready() && excerptsOf(content.text).length <= MOST_EXCERPTS_AT_ONCE;
  const [sentences, excerpts] = await Promise.all([
    embedPassages(embedder, content, turn),
    now ? embedExcerpts(searcher, content, turn) : undefined,
  ]);
  return { sentences, excerpts };
}

/** A memory of one sentence is its own excerpt. */
function remembering(model: Embedder): Embedder {
  const known = new Map<string, Promise<Float32Array>>();
  return {
    ...model,
    embed(text, turn): Promise<Float32Array> {
      const vector = known.get(text) ?? model.embed(text, turn);
      known.set(text, vector);
      return vector;
    },
  };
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

type Indexed = Content & { id: string; poolId: string };

/** For a new memory, whose `embeddedBy` names the model of `excerpts`. */
export function indexWrites(memory: Indexed, { sentences, excerpts }: Embedded): Write[] {
  const owned = <Part>(part: Part): Part & { memoryId: string } => ({ ...part, memoryId: memory.id });
  return [
    ...wordWrites(memory),
    insertion('passage', sentences.map(owned)),
    insertion('excerptVector', excerpts?.vectors.map(owned) ?? []),
  ];
}

/** Call it whenever a memory's details change in place. */
export async function replaceWords(trx: Db, memory: Indexed): Promise<void> {
  const tables = ['excerpt', 'governed_path', 'mention', 'relation'];
  await writeTogether(
    trx,
    tables.map((table) => sql`delete from ${sql.table(table)} where memory_id = ${memory.id}`),
  );
  await writeTogether(trx, wordWrites(memory));
}

function wordWrites(memory: Indexed): Write[] {
  return [keywordWrite(memory), pathWrite(memory), ...graphWrites(memory)];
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

export async function loadVectors(db: Db, memoryId: string): Promise<Embedded> {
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
