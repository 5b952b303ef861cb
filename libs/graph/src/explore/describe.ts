import type { Entity, EntityType } from '@lorepool/contract';
import type { Identities } from './identities';
import { COUNTED, findSpellings, type Spelling, type View } from './queries';

export interface Node {
  entity: Entity;
  /** The newest memories that mention it. */
  ids: Set<string>;
}

const MOST_ALIASES = 10;

/** By the things' ids, in their order, less those that no memory in view mentions. */
export async function describe(
  view: View,
  identities: Identities,
  ids: string[],
): Promise<Map<string, Node>> {
  const spellings = await findSpellings(
    view,
    ids.flatMap((id) => identities.keysOf(id)),
  );
  const nodes = new Map<string, Node>();
  for (const id of ids) {
    const own = spellings.filter(({ key }) => identities.idOf(key) === id);
    if (own.length > 0) nodes.set(id, nodeOf(own, identities.secondary));
  }
  return nodes;
}

function nodeOf(spellings: Spelling[], secondary: Set<string>): Node {
  const ids = new Set(spellings.flatMap((spelling) => spelling.ids));
  const type = typeOf(spellings);
  const primary = spellings.filter(({ key }) => !secondary.has(key));
  // "Stripe" is shown, however often "stripe" starts a sentence or is a tag.
  const fitting = primary.filter((spelling) => (spelling.type === 'topic') === (type === 'topic'));
  const names = [fitting, primary, spellings].flatMap((some) => commonestFirst(some, 'name'));
  const [name = '', ...aliases] = names.filter(
    (one, index) => names.findIndex((other) => plainest(other) === plainest(one)) === index,
  );
  const isCapped = spellings.some(
    ({ key }) => countOf(spellings.filter((other) => other.key === key)) >= COUNTED,
  );
  return {
    entity: {
      name,
      type,
      aliases: aliases.slice(0, MOST_ALIASES),
      memory_count: ids.size,
      count_capped: isCapped,
    },
    ids,
  };
}

/** A capital or a plural makes no alias. */
const plainest = (name: string): string => name.toLowerCase().replace(/s$/, '');

const countOf = (spellings: Spelling[]): number => spellings.reduce((sum, { ids }) => sum + ids.length, 0);

/** One memory that says what it is outweighs any number that only name it. */
function typeOf(spellings: Spelling[]): EntityType {
  const telling = spellings.filter(({ type, isSalient }) => isSalient && type !== 'name' && type !== 'topic');
  return commonestFirst(telling, 'type')[0] ?? commonestFirst(spellings, 'type')[0] ?? 'topic';
}

function commonestFirst<Field extends 'name' | 'type'>(
  spellings: Spelling[],
  field: Field,
): Spelling[Field][] {
  const counts = new Map<Spelling[Field], number>();
  for (const spelling of spellings)
    counts.set(spelling[field], (counts.get(spelling[field]) ?? 0) + spelling.ids.length);
  return [...counts].sort(([, one], [, other]) => other - one).map(([value]) => value);
}
