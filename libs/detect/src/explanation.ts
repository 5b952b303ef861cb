import type { ConflictKind } from '@lorepool/contract';

const HOW: Record<ConflictKind, string> = {
  negation: 'One denies what the other states',
  directive: 'One forbids what the other calls for',
  value: 'They give different values',
  choice: 'They make different choices for the same thing',
  direction: 'They disagree on the order or direction',
  quantifier: 'They disagree on which cases are covered',
  implied: 'They cannot both hold',
};

/** `words` are the clashing words of each side, where the clash is that narrow. */
export function explain(kind: ConflictKind, words: string[]): string {
  // A denial is in what one side lacks, so quoting both would mislead.
  if (words.length === 0 || kind === 'negation' || kind === 'directive') return `${HOW[kind]}.`;
  return `${HOW[kind]}: ${words.map((word) => JSON.stringify(word)).join(' against ')}.`;
}
