import type { Entity, Relation } from '@lorepool/contract/light';
import { counted } from './parts';

/** With its stance, so that "must never call" is not read as "calls". */
export function wordsFor({ type, stance }: Pick<Relation, 'type' | 'stance'>): string {
  const words = type.replaceAll('_', ' ');
  if (stance === 'denied') return `never ${words}`;
  return stance === 'rejected' ? `${words} (rejected)` : words;
}

export function mentionsOf({ memory_count: count, count_capped: isCapped }: Entity): string {
  return isCapped ? `${count}+ memories` : counted(count, 'memory', 'memories');
}
