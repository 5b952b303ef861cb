import type { Named } from '../english/names';
import { phrasesOf, type Part } from '../english/phrases';
import { tokensOf, type Token } from '../english/tokens';
import { acronymsIn } from './acronyms';
import { describedAs, namesService, takeAsides } from './asides';
import { clausesOf, type Clause } from './clauses';
import { linksOf, type Link } from './relations';
import { asTriple, withVerbs } from './verbs';

export interface Reading {
  /** What it is about. */
  salient: Named[];
  /** Its other nouns, by which it is found too. */
  passing: Named[];
  links: Link[];
  /** What "It" would mean in the next sentence. */
  topic: Part[];
}

interface Setting {
  topic: Part[];
  /** Whom "we" speaks for. */
  service: Part[];
  /** It is a whole memory, and so may be a relation as other memory servers keep them. */
  standsAlone?: boolean;
}

const DOUBTS =
  /\?\W*$|\b(?:maybe|perhaps|possibly|probably|apparently|presumably|supposedly|hypothe\w+|unconfirmed|not (?:sure|true|confirmed)|(?:I|we) (?:think|believe|guess|wonder)|suspect|used to be the case)\b/i;
const PAST =
  /^\W*(?:previously|formerly|originally|initially|historically|back (?:then|in)|before|in the (?:past|future))\b/i;
const ASKS_FOR = /^(?:ask|contact|ping|tell|thanks|cc)$/;

export function readSentence(sentence: string, offset: number, about: Setting): Reading {
  const tokens = tokensOf(sentence, offset);
  if (!isEnglish(tokens)) {
    const names = phrasesOf(tokens.flatMap(onlyIdentifiers)).flatMap(({ named }) => named ?? []);
    return { salient: names, passing: [], links: [], topic: [] };
  }
  const phrases = phrasesOf((about.standsAlone && asTriple(tokens)) || withVerbs(tokens));
  const { parts, aliases, typed } = takeAsides(phrases);
  const clauses = clausesOf(parts, about.topic);
  const isAsserted = !DOUBTS.test(sentence);
  const stated = isAsserted && !PAST.test(sentence) ? clauses : [];
  const links = [
    ...acronymsIn(sentence, offset),
    ...(isAsserted ? aliases : []),
    ...phrases.flatMap(fullNameOf),
    ...stated.flatMap((clause) => [...linksOf(parts, clause, about.service), ...equated(parts, clause)]),
  ];

  const subjects = clauses.flatMap((clause) => (clause.subjects === 'we' ? [] : clause.subjects));
  const described = stated.flatMap(({ at, subjects: named, mood }) =>
    named !== 'we' && mood === 'stated' && parts[at]?.word === 'is'
      ? named.flatMap((subject) => describedAs(subject, parts[at + 1]))
      : [],
  );
  const heads = phrases.flatMap((part, index) =>
    typedByContext(part, phrases[index - 1], phrases[index + 1]),
  );
  const all = [...heads, ...phrases.flatMap(({ within }) => within ?? [])];
  const isSalient = (named: Named): boolean =>
    named.type !== 'topic' ||
    (heads.includes(named) && (named.name.includes(' ') || subjects.some((part) => part.named === named)));
  const entities = parts.filter(({ named }) => named && named.type !== 'topic');
  return {
    salient: [
      ...typed,
      ...described,
      ...links.flatMap(({ from, to }) => [from, to]),
      ...all.filter(isSalient),
    ],
    passing: all.filter((named) => !isSalient(named)),
    links,
    topic: nextTopic(parts, entities, about.topic),
  };
}

/** "The Auth service" is read as Auth, and has to meet auth-service too. */
function fullNameOf({ named, word, determiner }: Part): Link[] {
  if (named?.type !== 'service' || word !== 'service' || determiner !== 'the' || /service$/i.test(named.name))
    return [];
  return [{ from: named, type: 'alias', to: { ...named, name: `${named.name} service` }, isDenied: false }];
}

/** "Moneta is our billing service." */
function equated(parts: Part[], { at, subjects, mood }: Clause): Link[] {
  const [name] = subjects === 'we' || mood !== 'stated' || parts[at]?.word !== 'is' ? [] : subjects;
  const [service, after = { word: '.' }] = parts.slice(at + 1, at + 3);
  if (!name?.named || !service?.named || !/^(?:[.,;:]|and|that|which)$/.test(after.word)) return [];
  return namesService(name, service)
    ? [{ from: name.named, type: 'alias', to: service.named, isDenied: false }]
    : [];
}

/** Only where no other entity could be meant, or the sentence says what its subject is. */
function nextTopic(parts: Part[], entities: Part[], topic: Part[]): Part[] {
  if (parts[0]?.tag !== 'NP') return parts[0]?.word === 'it' && entities.length === 0 ? topic : [];
  const isOnly = entities.length === 1 || /^(?:is|:)$/.test(parts[1]?.word ?? '');
  return isOnly && entities[0] === parts[0] ? parts.slice(0, 1) : [];
}

function typedByContext({ named }: Part, before?: Part, after?: Part): Named[] {
  if (named?.type !== 'name') return named ? [named] : [];
  const isKey = /\p{Ll}(?:\p{Lu}|[_.]\p{Ll})/u.test(named.name) && /^\p{Ll}/u.test(named.name);
  if (after?.word === '=' || (isKey && (before?.word === 'set' || after?.word === 'defaults')))
    return [{ ...named, type: 'setting' }];
  const isPerson = ASKS_FOR.test(before?.word ?? '') && /^\p{Lu}\p{Ll}+(?: |$)/u.test(named.name);
  return [isPerson ? { ...named, type: 'person' } : named];
}

function isEnglish(tokens: Token[]): boolean {
  const words = tokens.filter(({ form, text }) => /^(?:plain|unknown)$/.test(form) && /^\p{L}+$/u.test(text));
  const foreign = words.filter(({ form, tag }) => form === 'unknown' || tag === 'PUNCT');
  return words.length < 5 || foreign.length <= words.length / 2;
}

function onlyIdentifiers(token: Token, _index: number, tokens: Token[]): Token[] {
  // Among letters of another script, any Latin word is a name.
  const standsOut = token.form === 'proper' && tokens.some(({ word }) => /^\p{Lo}$/u.test(word));
  const isName = token.form === 'code' || token.form === 'hyphenated' || standsOut;
  return [...(isName ? [token] : []), { ...token, tag: 'PUNCT' }];
}
