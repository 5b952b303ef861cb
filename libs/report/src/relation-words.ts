import type { Relation } from '@lorepool/contract/light';

/** With its stance, so that "must never call" is not read as "calls". */
export function wordsFor({ type, stance }: Pick<Relation, 'type' | 'stance'>): string {
  const words = type.replaceAll('_', ' ');
  if (stance === 'denied') return `never ${words}`;
  return stance === 'rejected' ? `${words} (rejected)` : words;
}
