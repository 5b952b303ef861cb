import type { Entity, Pair } from '@lorepool/contract';
import { keyOf } from '../keys';
import { describe, type Node } from './describe';
import { Identities } from './identities';
import { findNearNames } from './near-names';
import { EVIDENCE, findCommonest, findCompanions, findEdges } from './queries';
import type { Edge, Tally, View } from './queries';

export interface Neighbourhood {
  entity: Entity | null;
  /** All the keys of `entity`. */
  keys: string[];
  suggestions: string[];
  neighbours: Entity[];
  /** Between names, not keys. */
  edges: Edge[];
  pairs: Pair[];
  truncated: boolean;
}

const NOTHING: Neighbourhood = {
  entity: null,
  keys: [],
  suggestions: [],
  neighbours: [],
  edges: [],
  pairs: [],
  truncated: false,
};
const EDGES_PER_NEIGHBOUR = 3;
/** The share of an overview that is kept for topics, which would otherwise crowd entities out, or be crowded out. */
const TOPIC_SHARE = 0.3;

const isTopic = ({ types }: Tally): boolean => types.every((type) => type === 'topic');
/** Any sentence has some noun for its subject, so one mention makes no topic. */
const counts = (tally: Tally): boolean => !isTopic(tally) || tally.isTag || tally.count > 1;

/** What is stated of a name within `depth` relations, and in the room left, what is mentioned with it. */
export async function exploreFrom(
  view: View,
  name: string,
  depth: number,
  limit: number,
): Promise<Neighbourhood> {
  const identities = new Identities(view);
  const key = keyOf(name);
  await identities.learn([key]);
  if ((await describe(view, identities, [identities.idOf(key)])).size === 0)
    return { ...NOTHING, suggestions: await findNearNames(view, identities, name) };

  let reached = [key];
  const reach = async (keys: string[]): Promise<void> => {
    // Twice as many, as some will turn out to be aliases of others.
    const candidates = [...new Set([...reached, ...keys])].slice(0, 2 * limit + 2);
    await identities.learn(candidates);
    reached = identities.distinct(candidates);
  };
  for (
    let [step, walked] = [0, 0];
    step < depth && walked < reached.length && reached.length <= limit;
    step++
  ) {
    const frontier = reached.slice(walked).flatMap((id) => identities.keysOf(id));
    walked = reached.length;
    await reach((await findEdges(view, frontier, 'touching')).flatMap(({ from, to }) => [from, to]));
  }
  const companions = (await findCompanions(view, identities.keysOf(key))).filter(counts);
  await reach(companions.map((companion) => companion.key));

  const nodes = await describe(view, identities, reached.slice(0, limit + 1));
  const { edges, truncated } = await edgesAmong(view, identities, nodes);
  const [centre, ...others] = [...nodes].map(([id, { entity }]) => ({ id, entity }));
  if (centre === undefined) return NOTHING;
  const pairs = others.flatMap(({ id, entity }) => {
    const pair = { from: centre.entity.name, to: entity.name };
    const ids = companions.find((companion) => identities.idOf(companion.key) === id)?.ids;
    return ids && !edges.some((edge) => joinSame(edge, pair)) ? [{ ...pair, ids }] : [];
  });
  return {
    entity: centre.entity,
    keys: identities.keysOf(key),
    suggestions: [],
    neighbours: others.map(({ entity }) => entity),
    edges,
    pairs,
    truncated: truncated || reached.length > limit + 1,
  };
}

/** The pool's main entities and topics. */
export async function exploreAll(view: View, limit: number): Promise<Neighbourhood> {
  const identities = new Identities(view);
  // A name of no known type is as often a format or a currency as a part of the system.
  const weightOf = ({ types, count }: Tally): number =>
    types.some((type) => type !== 'name' && type !== 'topic') ? 2 * count : count;
  const all = (await findCommonest(view))
    .filter(counts)
    .sort((one, other) => weightOf(other) - weightOf(one));
  const [topics, entities] = [all.filter(isTopic), all.filter((tally) => !isTopic(tally))];
  const room = limit - Math.min(topics.length, Math.floor(limit * TOPIC_SHARE));
  const keys = [...entities.slice(0, room), ...topics, ...entities.slice(room)]
    .slice(0, 2 * limit)
    .map(({ key }) => key);
  await identities.learn(keys);

  const ids = identities.distinct(keys);
  const nodes = await describe(view, identities, ids.slice(0, limit));
  const { edges, truncated } = await edgesAmong(view, identities, nodes);
  const neighbours = [...nodes.values()].map(({ entity }) => entity);
  return {
    ...NOTHING,
    neighbours: neighbours.sort((one, other) => other.memory_count - one.memory_count),
    edges,
    pairs: closestPairs([...nodes.values()], edges),
    truncated: truncated || ids.length > limit,
  };
}

/** Those of the first nodes come first. Edges that differ only in an alias become one. */
async function edgesAmong(
  view: View,
  identities: Identities,
  nodes: Map<string, Node>,
): Promise<{ edges: Edge[]; truncated: boolean }> {
  const ids = [...nodes.keys()];
  const placeOf = ({ from, to }: Edge): number =>
    Math.min(...[from, to].map((key) => ids.indexOf(identities.idOf(key))));
  const found = await findEdges(
    view,
    ids.flatMap((id) => identities.keysOf(id)),
    'among',
  );
  const edges = new Map<string, Edge>();
  for (const edge of found.sort((one, other) => placeOf(one) - placeOf(other))) {
    const [from, to] = [edge.from, edge.to].map((key) => nodes.get(identities.idOf(key))?.entity.name);
    if (from === undefined || to === undefined || from === to) continue;
    const id = JSON.stringify([from, edge.type, to, edge.stance]);
    const evidence = [...(edges.get(id)?.evidence ?? []), ...edge.evidence]
      .sort((one, other) => (one.id < other.id ? 1 : -1))
      .filter((one, index, sorted) => one.id !== sorted[index - 1]?.id);
    edges.set(id, { ...edge, from, to, evidence: evidence.slice(0, EVIDENCE) });
  }
  const most = EDGES_PER_NEIGHBOUR * ids.length;
  return { edges: [...edges.values()].slice(0, most), truncated: edges.size > most };
}

type Ends = Pick<Pair, 'from' | 'to'>;

function joinSame(one: Ends, other: Ends): boolean {
  return (one.from === other.from && one.to === other.to) || (one.from === other.to && one.to === other.from);
}

/** For each node, the one that shares most memories with it. All pairs would say little, and draw a thicket. */
function closestPairs(nodes: Node[], edges: Edge[]): Pair[] {
  const pairs: Pair[] = [];
  for (const node of nodes) {
    const [closest] = nodes
      .filter((other) => other !== node)
      .map((other) => ({
        from: node.entity.name,
        to: other.entity.name,
        ids: [...node.ids]
          .filter((id) => other.ids.has(id))
          .sort()
          .reverse(),
      }))
      .filter((pair) => pair.ids.length > 0 && ![...edges, ...pairs].some((other) => joinSame(other, pair)))
      .sort((one, other) => other.ids.length - one.ids.length);
    if (closest) pairs.push({ ...closest, ids: closest.ids.slice(0, EVIDENCE) });
  }
  return pairs;
}
