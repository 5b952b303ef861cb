import { recordRecall } from '@lorepool/memories';
import { rankMemories, type Search } from '@lorepool/search';
import type { Call, Handler } from '../call';
import { findStale } from '../code/stale';
import { findOtherPools, findPool } from '../lookups';
import { loadMemories, memoryScope } from '../views/memories';
import { QUOTED } from '../views/shared';

export const KEYWORDS_ALONE = 'The embedding model is not ready, so this search used keywords alone.';

export const recall: Handler<'recall'> = async (call, { query, pool, also, limit, ...filters }) => {
  const everywhere = pool === undefined && call.access.actor.token.defaultPoolId === null;
  const others = await findOtherPools(call, also);
  const poolId = everywhere ? undefined : [await findPool(call, pool), ...others.pools].map(({ id }) => id);
  const scope = memoryScope(call, { ...filters, poolId, status: 'active' });

  const meaning = await meaningOf(call, query);
  const ranked = await rankMemories(call.db, { query, meaning, scope, limit });
  const scores = new Map(ranked.map(({ id, score }) => [id, Math.round(score * 1000) / 1000]));
  const memories = await loadMemories(call, [...scores.keys()]);
  const stale = await findStale(call, memories);
  await recordRecall(call.db, memories);
  return {
    notices: [...QUOTED, ...others.notices, ...(meaning ? [] : [KEYWORDS_ALONE])],
    method: meaning ? 'hybrid' : 'keywords',
    results: memories.map((memory) => ({
      ...memory,
      score: scores.get(memory.id) ?? 0,
      passage: [0, memory.text.length],
      possibly_stale: stale.get(memory.id) ?? [],
    })),
  };
};

export async function meaningOf({ embedder, access }: Call, query: string): Promise<Search['meaning']> {
  if (!embedder.ready()) return undefined;
  const vector = await embedder
    .embed(query, { lane: 'query', personId: access.actor.id })
    .catch(() => undefined);
  return vector && { model: embedder.id, vector };
}
