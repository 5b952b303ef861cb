import { gistOf, namesOccasion, spanOf, statementsOf, type Text } from '@lorepool/detect';
import type { Embedder, Turn } from '@lorepool/models';
import { sha256, toVector, type Db, type Row } from '@lorepool/store';

export type Passage = Omit<Row<'passage'>, 'memoryId'>;

/** The shape of a question, a heading or code, which recall finds and the detector passes over. */
export const NOT_ASSERTED = '';

/** One sentence at a time, so that a long text never holds up a query. */
export async function embedPassages(
  embedder: Embedder,
  { text, title }: Pick<Text, 'text' | 'title'>,
  turn: Turn,
): Promise<Passage[]> {
  const passages: Passage[] = [];
  for (const statement of statementsOf({ text, title, kind: 'note', scope: null })) {
    const [spanStart, spanEnd] = spanOf(statement);
    passages.push({
      model: embedder.id,
      spanStart,
      spanEnd,
      embedding: toVector(await embedder.embed(gistOf(statement), turn)),
      identifiers: statement.identifiers,
      shape: statement.asserted ? sha256(statement.shape).slice(0, 16) : NOT_ASSERTED,
      namesOccasion: namesOccasion(statement),
    });
  }
  return passages;
}

export function loadPassages(db: Db, memoryId: string): Promise<Passage[]> {
  return db
    .selectFrom('passage')
    .select(['model', 'spanStart', 'spanEnd', 'embedding', 'identifiers', 'shape', 'namesOccasion'])
    .where('memoryId', '=', memoryId)
    .orderBy('spanStart')
    .execute();
}
