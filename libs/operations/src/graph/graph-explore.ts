import type { Memory, Relation } from '@lorepool/contract';
import { exploreAll, exploreFrom, findMemoryIds, type Edge, type Shelf, type View } from '@lorepool/graph';
import { isAnyOf } from '@lorepool/store';
import type { Handler, Reader } from '../call';
import { findCommitLinks } from '../commits/links';
import { findPool } from '../lookups';
import { loadMemories, memoryScope } from '../views/memories';
import { QUOTED } from '../views/shared';

/** How many memories of each shelf are asked for their commits, whether or not they are shown. */
const LINKED = 200;

export const graphExplore: Handler<'graph_explore'> = async (call, { name, pool, depth, limit }) => {
  const { id: poolId } = await findPool(call, pool);
  const view = { db: call.db, poolId, scope: memoryScope(call, { poolId, status: 'active' }) };
  const { entity, keys, suggestions, neighbours, edges, pairs, truncated } =
    name === undefined ? await exploreAll(view, limit) : await exploreFrom(view, name, depth, limit);

  const shelves = await fillShelves(call, view, keys);
  const load = (shelf: Shelf): Promise<Memory[]> => loadMemories(call, shelves[shelf].slice(0, limit));
  const isUnknown = name !== undefined && entity === null;
  return {
    entity,
    suggestions,
    memories: await load('memories'),
    decisions: await load('decisions'),
    commits: await load('commits'),
    neighbours,
    relations: await withEvidence(call, edges),
    mentioned_together: pairs,
    truncated: truncated || Object.values(shelves).some(({ length }) => length > limit),
    notices: [
      ...QUOTED,
      ...(isUnknown ? ['No active memory mentions that name. Try a near one, or recall.'] : []),
    ],
  };
};

async function fillShelves(reader: Reader, view: View, keys: string[]): Promise<Record<Shelf, string[]>> {
  const shelves: Record<Shelf, string[]> = { decisions: [], memories: [], commits: [] };
  if (keys.length === 0) return shelves;
  for (const { id, shelf } of await findMemoryIds(view, keys, LINKED)) shelves[shelf].push(id);

  const links = await findCommitLinks(reader, [...shelves.decisions, ...shelves.memories]);
  const commits = await view.db
    .selectFrom('memory')
    .select('id')
    .where(isAnyOf('id', [...shelves.commits, ...links.map(({ commitId }) => commitId)]))
    .where(view.scope)
    .orderBy('asOf', 'desc')
    .orderBy('id', 'desc')
    .execute();
  return { ...shelves, commits: commits.map(({ id }) => id) };
}

async function withEvidence(reader: Reader, edges: Edge[]): Promise<Relation[]> {
  const ids = new Set(edges.flatMap(({ evidence }) => evidence.map(({ id }) => id)));
  const memories = new Map((await loadMemories(reader, [...ids])).map((memory) => [memory.id, memory]));
  return edges.map((edge) => ({
    ...edge,
    evidence: edge.evidence.flatMap(({ id, span }) => {
      const memory = memories.get(id);
      if (memory === undefined) return [];
      const { text, author, as_of: asOf, disputed_by: disputedBy } = memory;
      return [{ id, text: text.slice(...span), span, author, as_of: asOf, disputed: disputedBy.length > 0 }];
    }),
  }));
}
