import { splitStatements } from '@lorepool/detect';
import type { Embedder, Turn } from '@lorepool/models';
import { toVector, type Db, type Row } from '@lorepool/store';

export type Passage = Omit<Row<'passage'>, 'memoryId'>;
export type Passages = Passage[] | { copyOf: string };

/** One sentence at a time, so that a long text never holds up a query. */
export async function embedPassages(embedder: Embedder, text: string, turn: Turn): Promise<Passage[]> {
  const passages: Passage[] = [];
  for (const [spanStart, spanEnd] of splitStatements(text)) {
    const vector = await embedder.embed(text.slice(spanStart, spanEnd), turn);
    passages.push({ model: embedder.id, spanStart, spanEnd, embedding: toVector(vector) });
  }
  return passages;
}

export function loadPassages(db: Db, memoryId: string): Promise<Passage[]> {
  return db
    .selectFrom('passage')
    .select(['model', 'spanStart', 'spanEnd', 'embedding'])
    .where('memoryId', '=', memoryId)
    .orderBy('spanStart')
    .execute();
}

export async function savePassages(trx: Db, memoryId: string, passages: Passages): Promise<void> {
  const rows = Array.isArray(passages) ? passages : await loadPassages(trx, passages.copyOf);
  await trx
    .insertInto('passage')
    .values(rows.map((passage) => ({ ...passage, memoryId })))
    .execute();
}
