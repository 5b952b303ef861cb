// What a run of nouns names.
import type { EntityType } from '@lorepool/contract';
import type { Span } from '@lorepool/detect';
import { pathsIn } from '@lorepool/search';
import { partsOf } from '../keys';
import { classOf, isEmptyNoun, isLabel } from './classes';
import { isKnown } from './tagger';
import { isNoun, type Token } from './tokens';

export interface Named {
  name: string;
  type: EntityType;
  span: Span;
}

const LONGEST_COMPOUND = 3;
/** These pick one out, and are no part of what it is called. */
const PICKS =
  /^(?:new|old|same|other|whole|entire|own|main|current|existing|single|separate|small|first|next)$/;

export const isCapital = ({ text }: Token): boolean => /^\p{Lu}/u.test(text);

/** "API" and "DB" are nouns, whatever their capitals. */
function isName(token: Token): boolean {
  if (classOf(token.word) !== undefined && token.form !== 'code') return false;
  if (token.form === 'hyphenated') return classOf(partsOf(token.text).at(-1) ?? '') !== undefined;
  if (token.form === 'unknown') return isCapital(token) && !/[b-df-hj-rtv-z]s$|(?:ing|ed)$/.test(token.word);
  return token.form === 'code' || token.form === 'proper';
}

/** What a spelling alone tells. */
export function typeOfName(name: string): EntityType {
  if (/^@[^/]+\/[^/]+$/.test(name)) return 'library';
  if (name.startsWith('@')) return 'person';
  if (pathsIn(`\`${name}\``).length > 0 && !/^\p{Lu}+\/\p{Lu}+$/u.test(name)) return 'file';
  if (/^\p{Lu}\p{Ll}+file$|^\.\p{Ll}/u.test(name)) return 'file';
  if (/^--|^(?!E(?:RR(?:OR)?)?_)[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(name)) return 'setting';
  const parts = partsOf(name);
  const type = parts.length > 1 ? classOf(parts.at(-1) ?? '') : undefined;
  return type === undefined || type === 'file' ? 'name' : type;
}

function joined(tokens: Token[], type?: EntityType): Named {
  const words = tokens.map((token) => (type && token.form === 'plain' ? token.word : token.text));
  const name = words.join(' ');
  const span: Span = [tokens[0]?.span[0] ?? 0, tokens.at(-1)?.span[1] ?? 0];
  return { name, type: type ?? typeOfName(name), span };
}

/** The name that ends these words: one identifier, or capitals in a row. */
function nameAtEnd(words: Token[]): Token[] {
  const [last, before] = [words.at(-1), words.at(-2)];
  if (last === undefined || !isNoun(last)) return [];
  const inRow = (token?: Token): boolean => token !== undefined && /^\p{Lu}[\p{L}'’]*$/u.test(token.text);
  if (!inRow(last) || !inRow(before) || typeOfName(last.text) !== 'name') return isName(last) ? [last] : [];
  const row = words.slice(words.findLastIndex((token) => !inRow(token)) + 1).slice(-4);
  return row.some(({ form }) => form !== 'plain') ? row : [];
}

/** What a noun phrase as a whole stands for. */
export function headOf(words: Token[], determiner = ''): Named | undefined {
  const last = words.at(-1);
  if (last === undefined) return undefined;
  const before = words.slice(0, -1);

  const labelled = isLabel(last.word) && last.form !== 'code' ? nameAtEnd(before) : [];
  // "The Billing service" is no more Billing than "the billing service" is.
  const standsAlone = labelled.some(({ word, form }) => !isKnown(word) && form !== 'unknown');
  if (standsAlone && !/^\p{Lu}\p{Ll}/u.test(last.text)) {
    const named = joined(labelled);
    return named.type === 'name' ? { ...named, type: classOf(last.word) ?? 'name' } : named;
  }

  const name = last.form === 'hyphenated' && determiner === '' ? [last] : nameAtEnd(words);
  if (name.length > 0) {
    const named = joined(name);
    const label = named.type === 'name' ? classOf(words.at(-name.length - 1)?.word ?? '') : undefined;
    return { ...named, type: label ?? named.type };
  }

  // "A worker" and "a Go service" are no particular ones.
  const type = /^an?$/.test(determiner) ? undefined : classOf(last.word);
  const nouns = words.slice(words.findLastIndex((token) => !isNoun(token)) + 1).slice(-LONGEST_COMPOUND);
  if (nouns.length > 1) return joined(nouns, type === 'file' ? 'topic' : (type ?? 'topic'));
  const adjective = before.at(-1);
  if (type && adjective?.tag === 'ADJ' && !PICKS.test(adjective.word)) return joined([adjective, last], type);
  return isEmptyNoun(last.word)
    ? undefined
    : joined(nouns, (/^(?:the|our|)$/.test(determiner) && type) || 'topic');
}

/** The names and nouns inside a phrase, by which it is also found. */
export function namesWithin(words: Token[]): Named[] {
  const found: Named[] = [];
  for (let end = words.length; end > 0; end--) {
    const [word, before] = [words[end - 1], words[end - 2]];
    const name = nameAtEnd(words.slice(Math.max(0, end - 4), end));
    if (name.length > 0) {
      found.push(joined(name));
      end -= name.length - 1;
    } else if (word && isNoun(word)) {
      if (!isEmptyNoun(word.word)) found.push(joined([word], 'topic'));
      if (before && isNoun(before)) found.push(joined([before, word], 'topic'));
    }
  }
  return found;
}
