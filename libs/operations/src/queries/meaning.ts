import type { Embedder } from '@lorepool/models';
import { gistOf, isBehind, type Field, type Meaning } from '@lorepool/search';
import type { Call } from '../call';

export const KEYWORDS_ALONE = 'The embedding model is not ready, so this search used keywords alone.';
export const SMALLER_MODEL =
  "Recall's model is loading or has yet to read some memories, so this search used the smaller one.";

/**
 * Starts to embed the query, so that the database can work meanwhile. What it returns gives the query as a vector, by a
 * model that has read every memory in the field.
 */
export function understand(call: Call, query: string): (field: Field) => Promise<Meaning | undefined> {
  const { access, embedder, searcher } = call;
  const by = async (model: Embedder, of: Meaning['of']): Promise<Meaning | undefined> => {
    if (!model.ready()) return undefined;
    const turn = { lane: 'query', personId: access.actor.id } as const;
    const vector = await model.embed(gistOf(query), turn).catch(() => undefined);
    return vector && { model: model.id, vector, of };
  };
  const started = by(searcher, 'excerpts');
  return async (field) => {
    const best = await started;
    return best && !isBehind(field) ? best : by(embedder, 'sentences');
  };
}
