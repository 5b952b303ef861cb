import type { ConflictKind } from '@lorepool/contract';
import type { Difference, Word } from './difference';

const NEGATION = /^(?:not|no|never|cannot|none|nobody|nothing|neither|nor|without|\w+n't)$/;
const PROHIBITION = /^(?:never|avoid|forbidden|banned|prohibited|disallowed|don't|mustn't)$/;
const OBLIGATION = /^(?:must|always|shall|should|required|mandatory)$/;
const ORDER = /^(?:before|after|first|then|last)$/;
const QUANTIFIER = /^(?:all|every|each|any|some|only|except)$/;
const NUMBER = /^v?\d|^(?:zero|two|three|four|five|six|seven|eight|nine|ten|twelve|once|twice)$/;

const has = (words: Word[], pattern: RegExp): boolean => words.some((word) => pattern.test(word.text));
const sorted = (words: Word[]): string => String(words.map((word) => word.text).sort());

/** Names the clash that the judge found, from the words in which the two differ. */
export function kindOf({ a, b, onlyA, onlyB, minimal }: Difference): ConflictKind {
  const changed = [...onlyA, ...onlyB];
  const denies = (words: Word[]): boolean => has(words, NEGATION) || has(words, PROHIBITION);

  if (sorted(a) === sorted(b)) return 'direction';
  if (minimal && denies(onlyA) !== denies(onlyB)) {
    return has(changed, PROHIBITION) && has(changed, OBLIGATION) ? 'directive' : 'negation';
  }
  if (has(onlyA, NUMBER) && has(onlyB, NUMBER)) return 'value';
  if (has(a, ORDER) && has(b, ORDER)) return 'direction';
  if (denies(a) !== denies(b)) {
    return has(changed, PROHIBITION) || has([...a, ...b], OBLIGATION) ? 'directive' : 'negation';
  }
  if (has(changed, QUANTIFIER)) return 'quantifier';
  return minimal ? 'choice' : 'implied';
}
