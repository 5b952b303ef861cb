import { lacksVectors } from '@lorepool/memories';
import type { Embedder } from '@lorepool/models';
import { gistOf, type Meaning } from '@lorepool/search';
import type { Filter } from '@lorepool/store';
import type { Call } from '../call';

export const KEYWORDS_ALONE = 'The embedding model is not ready, so this search used keywords alone.';
export const SMALLER_MODEL =
  "Recall's model is loading or has yet to read some memories, so this search used the smaller one.";

/** The query as a vector, by a model that has read every memory in the scope. */
export async function meaningOf(call: Call, query: string, scope: Filter): Promise<Meaning | undefined> {
  const { db, access, embedder, searcher } = call;
  const by = async (model: Embedder, of: Meaning['of']): Promise<Meaning | undefined> => {
    if (!model.ready()) return undefined;
    const turn = { lane: 'query', personId: access.actor.id } as const;
    const vector = await model.embed(gistOf(query), turn).catch(() => undefined);
    return vector && { model: model.id, vector, of };
  };
  const unread = db.selectFrom('memory').select('id').where(scope).where(lacksVectors(searcher)).limit(1);
  const [best, behind] = await Promise.all([by(searcher, 'excerpts'), unread.executeTakeFirst()]);
  return best && !behind ? best : by(embedder, 'sentences');
}
