import type { Entity } from '@lorepool/contract';
import { keyOf, partsOf } from '../keys';
import { describe } from './describe';
import type { Identities } from './identities';
import { findLikeKeys, type View } from './queries';

const MOST_NAMES = 8;
const LEAST_LIKENESS = 0.4;

/** For a slip of the fingers, a part of a name, or a name with words around it. */
export async function findNearNames(view: View, identities: Identities, name: string): Promise<string[]> {
  const key = keyOf(name);
  const fragments = [...new Set([key, ...partsOf(name).slice(0, 6).map(keyOf)])].filter(
    ({ length }) => length > 2,
  );
  const start = key.length > 4 ? [key.slice(0, 4)] : [];
  const scored = (await findLikeKeys(view, key, [...fragments, ...start])).map((other) => {
    const whole = likeness(key, other) + (key.length > 2 && other.includes(key) ? LEAST_LIKENESS : 0);
    const asStart = 0.7 * likeness(key, other.slice(0, key.length + 1));
    return { other, score: Math.max(whole, asStart, fragments.includes(other) ? LEAST_LIKENESS : 0) };
  });
  const best = scored
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((one, two) => two.score - one.score)
    .slice(0, 3 * MOST_NAMES)
    .map(({ other }) => other);
  await identities.learn(best);
  const nodes = [...(await describe(view, identities, identities.distinct(best))).values()];
  // Words that one memory happened to put side by side are the least likely to be meant.
  const isChance = ({ type, name: words, memory_count: count }: Entity): number =>
    Number(type === 'topic' && count === 1 && words.includes(' '));
  return nodes
    .map(({ entity }) => entity)
    .sort((one, two) => isChance(one) - isChance(two))
    .slice(0, MOST_NAMES)
    .map((entity) => entity.name);
}

/** Dice's coefficient on pairs of letters. */
function likeness(one: string, other: string): number {
  const [ours, theirs] = [pairsOf(one), pairsOf(other)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size);
}

function pairsOf(key: string): Set<string> {
  return new Set(Array.from({ length: key.length + 1 }, (_, index) => ` ${key} `.slice(index, index + 2)));
}
