// The tagger learned from news, where "calls", "queries" and "stores" are nouns.
import { classOf, isEmptyNoun } from '../english/classes';
import { isCapital } from '../english/names';
import { isNoun, type Token } from '../english/tokens';
import { framesOf, isPast, isThirdPerson } from './frames';

const isSpelledAsName = (token?: Token): boolean => token !== undefined && token.form !== 'plain';
const isContent = ({ tag }: Token): boolean => /^(?:NOUN|VERB|ADJ|X|INTJ)$/.test(tag);

const mayBeVerb = ({ form, tag, word }: Token): boolean =>
  tag !== 'AUX' && (form === 'plain' || (form === 'unknown' && framesOf(word).length > 0));

/** Tags as a verb each word that states a relation, where one is due. */
export function withVerbs(tagged: Token[]): Token[] {
  const tokens = tagged.map((token, index) =>
    isSubjectAt(tagged, index) || isPurposeAt(tagged, index) ? { ...token, tag: 'NOUN' } : token,
  );
  const verbed = tokens.map((token, index) =>
    mayBeVerb(token) && isVerbAt(tokens, index) ? { ...token, tag: 'VERB' } : token,
  );
  return verbed.map((token, index) =>
    index === 0 && startsWithName(verbed) ? { ...token, tag: 'NOUN', form: 'proper' } : token,
  );
}

/** A first word has its capital anyway, so only what follows shows that "Grace" or "Mosaic" is a name. */
function startsWithName([first, second, third, fourth, fifth, sixth]: Token[]): boolean {
  if (
    !first ||
    !second ||
    !isCapital(first) ||
    first.form !== 'plain' ||
    !isContent(first) ||
    isThirdPerson(first.word)
  )
    return false;
  const isAside = /^[(,]$/.test(second.word) && /^[),]$/.test(sixth?.word ?? '');
  const isService = /^(?:the|our)$/.test(third?.word ?? '') && fifth?.word === 'service';
  if (isService && (second.word === 'is' || isAside) && !isEmptyNoun(first.word)) return true;
  if (/^[(,]$/.test(second.word)) return /^(?:formerly|previously|aka)$/.test(third?.word ?? '');
  if (second.word === 'is')
    return /^(?:owner|maintainer|responsible)$/.test((third?.tag === 'DET' ? fourth : third)?.word ?? '');
  if (second.tag !== 'VERB' || !isThirdPerson(second.word) || framesOf(second.word).length === 0)
    return false;
  return /^(?:owns|maintains|depends)$/.test(second.word) || (isNoun(first) && isSpelledAsName(third));
}

/** As "caching" is in "for caching in". */
function isPurposeAt(tokens: Token[], index: number): boolean {
  const [before, token, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  return before?.word === 'for' && token?.word.endsWith('ing') === true && after?.tag === 'ADP';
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
  if (isSubject && /^(?:lives|relies|belongs)$/.test(word) && /^(?:in|under|on|to)$/.test(after.word))
    return true;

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

/** For "web calls api" and "api owned by ops": bare words on each side of a verb. Else undefined. */
export function asTriple(tokens: Token[]): Token[] | undefined {
  const isSentence = tokens.at(-1)?.word === '.';
  // "Phone calls fail." is no triple.
  if (isSentence && isCapital(tokens[0] as Token)) return undefined;
  const words = tokens.slice(0, isSentence ? -1 : undefined).filter(({ word }) => word !== 'is');
  const isLink = (token?: Token): boolean => token?.tag === 'ADP' || token?.word === 'to';
  const at = words.findIndex(({ text, form, word, tag }, index) => {
    if (index === 0 || text !== word || !/^(?:plain|unknown)$/.test(form)) return false;
    const isVerb = (tag === 'VERB' && isThirdPerson(word)) || /(?:icates|i[sz]es|ifies)$/.test(word);
    if (framesOf(word).length === 0) return index === 1 && isVerb;
    return isThirdPerson(word) || (isPast(word) && isLink(words[index + 1]));
  });
  const verb = words[at];
  const link = words.slice(at + 1, at + 2).filter(isLink);
  const ends = [words.slice(0, at), words.slice(at + 1 + link.length)];
  const isEnd = (end: Token[]): boolean =>
    end.every(isContent) &&
    (end.length === 1 || (end.length === 2 && isNoun(end[1]) && framesOf(verb?.word ?? '').length > 0));
  if (verb === undefined || !ends.every(isEnd)) return undefined;

  const [from = [], to = []] = ends.map((end) =>
    end.map((token): Token => ({ ...token, tag: 'NOUN', form: end.length === 1 ? 'code' : token.form })),
  );
  const helper = isPast(verb.word) ? [{ ...verb, word: 'is', tag: 'AUX' }] : [];
  return [...from, ...helper, { ...verb, tag: 'VERB' }, ...link, ...to];
}
