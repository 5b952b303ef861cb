// The tagger learned from news, where "calls", "queries" and "stores" are nouns.
import { classOf } from '../english/classes';
import { isCapital } from '../english/names';
import { isNoun, type Token } from '../english/tokens';
import { framesOf, isPast, isThirdPerson } from './frames';

const isSpelledAsName = (token?: Token): boolean => token !== undefined && token.form !== 'plain';
const isContent = ({ tag }: Token): boolean => /^(?:NOUN|VERB|ADJ|X|INTJ)$/.test(tag);

/** Tags as a verb each word that states a relation, where one is due. */
export function withVerbs(tagged: Token[]): Token[] {
  const tokens = tagged.map((token, index) =>
    isSubjectAt(tagged, index) ? { ...token, tag: 'NOUN' } : token,
  );
  const verbed = tokens.map((token, index) =>
    token.form === 'plain' && token.tag !== 'AUX' && isVerbAt(tokens, index)
      ? { ...token, tag: 'VERB' }
      : token,
  );
  return verbed.map((token, index) =>
    index === 0 && startsWithName(verbed) ? { ...token, tag: 'NOUN', form: 'proper' } : token,
  );
}

/** A first word has its capital anyway, so only what follows shows that "Grace" or "Mosaic" is a name. */
function startsWithName([first, second, third]: Token[]): boolean {
  if (
    !first ||
    !second ||
    !isCapital(first) ||
    first.form !== 'plain' ||
    !isContent(first) ||
    isThirdPerson(first.word)
  )
    return false;
  if (/^[(,]$/.test(second.word)) return /^(?:formerly|previously|aka)$/.test(third?.word ?? '');
  if (second.tag !== 'VERB' || !isThirdPerson(second.word) || framesOf(second.word).length === 0)
    return false;
  return /^(?:owns|maintains|depends)$/.test(second.word) || (isNoun(first) && isSpelledAsName(third));
}

/** As "map" is in "the outage map uses". */
function isSubjectAt(tokens: Token[], index: number): boolean {
  const [before, token, next = ''] = [tokens[index - 1], tokens[index], tokens[index + 1]?.word];
  if (token?.tag !== 'VERB' || isThirdPerson(token.word) || isPast(token.word)) return false;
  return (
    isNoun(before) && !isThirdPerson(before?.word ?? '') && isThirdPerson(next) && framesOf(next).length > 0
  );
}

function isVerbAt(tokens: Token[], index: number): boolean {
  const [before, { word }, after] = [tokens[index - 1], tokens[index] as Token, tokens[index + 1]];
  const frames = framesOf(word);
  if (after === undefined || word.endsWith('ing')) return false;
  // "The portal signs a user out."
  if (frames.length === 0)
    return isNoun(before) && isThirdPerson(word) && /^(?:an?|the|them|it)$/.test(after.word);
  if (before?.tag === 'AUX' || /^(?:never|not)$/.test(before?.word ?? '')) return true;

  const isSubject = isNoun(before) || /^(?:\)|it|we|which|that)$/.test(before?.word ?? '');
  const isPlural = isThirdPerson(before?.word ?? '') || tokens[index - 2]?.word === 'and';
  const agrees = isThirdPerson(word) || isPast(word) || !isNoun(before) || isPlural;
  const mayStart = before === undefined || /^(?:ADV|CCONJ|PUNCT)$/.test(before.tag);
  if (!(isSubject && agrees) && !mayStart) return false;
  if (after.tag === 'DET') return true;
  if (isSpelledAsName(after)) return isSubject || frames.some(({ steps }) => steps[0]?.choices[0] !== '_');

  // These are hardly ever nouns after a noun.
  if (isSubject && /^(?:uses?|owns?|maintains?|requires?|replaces?|invokes?)$/.test(word) && isContent(after))
    return !/^cases?$/.test(after.word);

  // "The worker stores results in …", but not "disk writes to …".
  const acts = isSpelledAsName(before) || classOf(before?.word ?? '') === 'service' || !isNoun(before);
  const ahead = tokens.slice(index + 1, index + 6);
  const next = ahead.find((token) => !isContent(token) && token.tag !== 'DET');
  return (
    acts &&
    isThirdPerson(word) &&
    frames.some(
      ({ steps, isPassive }) => !isPassive && steps.some(({ choices }) => choices.includes(next?.word ?? '')),
    )
  );
}

/** For "web calls api": a few bare words on each side of a verb. Undefined for any other sentence. */
export function asTriple(tokens: Token[]): Token[] | undefined {
  const words = tokens.at(-1)?.word === '.' ? tokens.slice(0, -1) : tokens;
  const isVerb = ({ form, word }: Token, index: number): boolean =>
    index > 0 && form === 'plain' && isThirdPerson(word) && framesOf(word).length > 0;
  const verb = words.findIndex(isVerb);
  const object = verb + (words[verb + 1]?.tag === 'ADP' || words[verb + 1]?.word === 'to' ? 2 : 1);
  const ends = [words.slice(0, verb), words.slice(object)];
  if (verb < 0 || !ends.every((end) => end.length > 0 && end.length <= 2 && end.every(isContent)))
    return undefined;
  // Written as a sentence, "Phone calls fail." is no triple.
  if (words !== tokens && /^\p{Lu}/u.test(words[0]?.text ?? '')) return undefined;
  if (ends.some((end) => end.length > 1 && end.at(-1)?.tag !== 'NOUN')) return undefined;
  return words.map((token, index) => {
    if (index >= verb && index < object) return index === verb ? { ...token, tag: 'VERB' } : token;
    const isAlone = ends[index < verb ? 0 : 1]?.length === 1;
    return { ...token, tag: 'NOUN', form: isAlone ? 'code' : token.form };
  });
}
