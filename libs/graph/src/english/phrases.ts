// A sentence as a row of noun phrases and the words between them.
import { partsOf } from '../keys';
import { classOf } from './classes';
import { headOf, namesWithin, type Named } from './names';
import { isNoun, type Token } from './tokens';

export interface Part {
  /** A noun phrase has the tag `NP`, and the word of its last noun. */
  tag: string;
  word: string;
  determiner?: string;
  named?: Named;
  within?: Named[];
  /** As in "two queues" or "Stripe's SDK": which one is meant is left open. */
  isVague?: boolean;
}

const QUANTIFIER =
  /^(?:no|any|every|each|some|another|other|many|much|few|most|more|less|several|neither|either|which|what)$/;
const opens = ({ tag }: Token): boolean => /^(?:DET|ADJ|NUM|NOUN)$/.test(tag);

export function phrasesOf(tagged: Token[]): Part[] {
  const tokens = tagged.map((token, index) => asModifier(token, tagged[index - 1], tagged[index + 1]));
  const parts: Part[] = [];
  for (let start = 0; start < tokens.length;) {
    const end = phraseEnd(tokens, start);
    parts.push(end > start ? phraseOf(tokens.slice(start, end)) : (tokens[start] as Token));
    start = Math.max(end, start + 1);
    // A version belongs to its name.
    const isVersion = /^v?\d[\d.x]*$/.test(tokens[start]?.word ?? '') && !isNoun(tokens[start + 1]);
    if (isVersion && parts.at(-1)?.named && parts.at(-1)?.named?.type !== 'topic') start++;
  }
  return parts;
}

/** No verb follows an article: "the billing service", "the signed receipt", "the search". */
function asModifier(token: Token, before?: Token, after?: Token): Token {
  const followsArticle = !isNoun(before) && /^(?:the|an?|our|its|their|every|'s)$/.test(before?.word ?? '');
  // "A real-time incremental update".
  if (
    token.form === 'hyphenated' &&
    after?.tag === 'ADJ' &&
    token.text === token.word &&
    !classOf(partsOf(token.text).at(-1) ?? '')
  )
    return { ...token, tag: 'ADJ' };
  if (token.tag !== 'VERB') {
    const standsAsNoun = followsArticle && token.tag === 'ADJ' && after?.tag === 'VERB';
    return standsAsNoun && !/(?:ed|ing)$/.test(after.word) ? { ...token, tag: 'NOUN' } : token;
  }
  if (followsArticle) return { ...token, tag: token.word.endsWith('ed') ? 'ADJ' : 'NOUN' };
  const namesPart = token.word.endsWith('ing') && classOf(after?.word ?? '') && before?.tag !== 'AUX';
  return namesPart ? { ...token, tag: 'NOUN' } : token;
}

function phraseEnd(tokens: Token[], start: number): number {
  let end = start;
  for (let at = start; at < tokens.length && at - start < 12; at++) {
    const [token, before] = [tokens[at] as Token, tokens[at - 1]];
    if (at > start && token.word === "'s") continue;
    if (!opens(token) || /^(?:that|only)$/.test(token.word)) break;
    // After a noun, an article or a number starts the next phrase.
    if (at > start && isNoun(before) && !isNoun(token)) break;
    if (isNoun(token)) end = at + 1;
  }
  return end;
}

function phraseOf(tokens: Token[]): Part {
  const determiner = tokens[0]?.tag === 'DET' ? tokens[0].word : undefined;
  const words = tokens.filter(({ tag }) => tag !== 'DET');
  const owned = words.slice(words.findLastIndex(({ word }) => word === "'s") + 1);
  const named = headOf(owned, determiner);
  const isCounted = tokens.some(({ tag, word }) => tag === 'NUM' || QUANTIFIER.test(word));
  return {
    tag: 'NP',
    word: tokens.at(-1)?.word ?? '',
    determiner,
    named,
    within: namesWithin(words),
    isVague: isCounted || (owned.length < words.length && !/[^\p{Ll} ]/u.test(named?.name ?? '')),
  };
}
