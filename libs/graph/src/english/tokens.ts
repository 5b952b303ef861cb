import type { Span } from '@lorepool/detect';
import { isKnown, tagWords } from './tagger';

export interface Token {
  text: string;
  /** In lower case. */
  word: string;
  span: Span;
  tag: string;
  /** `code` is spelled as no word is, `proper` has a telling capital, and `unknown` is in no dictionary. */
  form: 'code' | 'proper' | 'hyphenated' | 'unknown' | 'plain';
}

const LETTERS = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d_]+`;
const WORD = String.raw`(?:(?<![^\s("])(?:--|\.?/|[@.]))?${LETTERS}(?:(?:[-./@]|::|/\.|(?<=O)['’])${LETTERS})*(?:\+\+|[#/](?![\p{L}\d])|/(?=\*))?`;
const TOKEN = new RegExp(String.raw`\x60[^\x60]+\x60|['’]s\b|${WORD}|[^\s*"“”'‘’[\]]`, 'gu');
/** An inner capital, a joining mark, or letters with digits. */
const CODE = /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|[_./@+#]|::|^--|\p{L}\d/u;
/** Numbers with their units, versions, hashes and Latin short forms. */
const NO_NAME = /^(?:v?\d[\d.x]*|\d+[-.\d]*\p{L}{1,3}|[qhp]\d+|(?=.*\d)[\da-f-]{7,}|(?:\p{L}\.)+\p{L})$/iu;
const UNIT = /^(?:\p{Lu}{3}|[smh]|ms|\p{Ll}+\/\p{Ll}{1,3})$/u;
const CALENDAR =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|april|june|july|august|(?:septem|octo|novem|decem)ber|[kmgt]i?b|todo|fixme)$/;
const SHOUTED =
  /^(?:always|never|not|must|should|only|important|note|warning|do|no|all|and|or|any|before|after)$/;
const PREFIX = /^(?:non|per|re|pre|post|anti|self|semi|multi|sub|co|in|on|off|one|two|first|third|end)-/;

/** Wordings that say what one simpler word does. ¬ is "not" where that would not fit. */
const PLAINER: [RegExp, string][] = [
  [
    /\b(?:(?:is|are)(?: not|n['’]t| never) (?:allowed|permitted)|(?:is|are) (?:forbidden|prohibited)) to\b/gi,
    'must not',
  ],
  [/\b(?:has|have|needs?|(?:is|are) (?:required|allowed)) to\b/gi, 'must'],
  [/\b(?:can['’]t|cannot|won['’]t)/gi, 'never'],
  [/\b(?:do|does|must|should)n['’]t|\bno longer\b/gi, 'never'],
  [/(?<=\b(?:is|are))n['’]t/gi, ' ¬'],
  [/\b\p{L}{1,6}n['’]t/giu, 'might'],
  [/\bnot (?:only|just)\b|['’](?:re|ve|ll|m)\b/gi, ''],
  [/(?<=\(|, )(?:code ?name|internally|alias):?(?= ["“`]?\p{Lu})/gu, 'aka'],
  [/\b(?:ha(?:s|ve) an? (?:\w+ )?dependency|(?:is|are) dependent)(?= (?:up)?on\b)/g, 'depends'],
  [/\bis an? (?:\w+ )?dependency of\b/g, 'is required by'],
  [/(?<=\s)--?(?=\s)/g, '—'],
];

export const isNoun = (token: Token | undefined): boolean => token?.tag === 'NOUN';

/** The tagged words of the sentence that lies at `offset` in its text. */
export function tokensOf(sentence: string, offset: number): Token[] {
  // Each replacement keeps the length, so that spans hold for the original.
  const plain = PLAINER.reduce(
    (text, [wording, word]) => text.replace(wording, (found) => word.padEnd(found.length)),
    sentence.replace(/^(?:[-+>#|•\s]|\d{1,3}[.)]\s)+(?<!-)/u, (mark) => ' '.repeat(mark.length)),
  );
  const found = Array.from(plain.matchAll(TOKEN));
  const words = found.map(([text]) => text).filter((text) => /^\p{L}{4,}$/u.test(text));
  const isHeading = words.length > 1 && !/[.!]$/.test(plain) && !words.some((word) => /^\p{Ll}/u.test(word));

  const tokens = found.map(({ 0: text, index }, position): Token => {
    const opens = position === 0 || /^[:.!|—]$/.test(found[position - 1]?.[0] ?? '');
    const isUnit = /^\d[\d.]*$/.test(found[position - 1]?.[0] ?? '') && UNIT.test(text);
    if (isUnit) return tokenOf(text, offset + index, 'plain', 'NUM');
    return text.length > 2 && text.startsWith('`')
      ? codeToken(text.slice(1, -1), offset + index + 1)
      : wordToken(text, offset + index, opens || (isHeading && found.length > 3));
  });
  const tags = tagWords(tokens.map(shownAs));
  return tokens.map((token, position) => ({ ...token, tag: token.tag || tagOf(token, tags[position]) }));
}

function tokenOf(text: string, start: number, form: Token['form'], tag = ''): Token {
  return { text, word: text.toLowerCase().replace('’', "'"), span: [start, start + text.length], form, tag };
}

/** A command or an expression counts by the name that it starts with, if any. */
function codeToken(code: string, start: number): Token {
  const name = /^(?:--|[@./])?[\p{L}_][\p{L}\p{N}_+#@./-]*(?:::[\p{L}\p{N}_]+)*/u.exec(code)?.[0] ?? '';
  const isWhole = /^(?:$|\(|\s*[=:*])/.test(code.slice(name.length));
  const isName = name.length > 1 && !/^(?:true|false|null|none)$/i.test(name);
  return isName && (isWhole || (!isKnown(name.toLowerCase()) && !/^\p{Lu}+$/u.test(name)))
    ? tokenOf(name, start, 'code', 'NOUN')
    : tokenOf(code, start, 'plain', 'NUM');
}

function wordToken(text: string, start: number, capitalSaysNothing: boolean): Token {
  const word = text.toLowerCase();
  const as = (form: Token['form'], tag?: string): Token => tokenOf(text, start, form, tag);
  if (/^['’]s$/.test(text)) return as('plain', 'PART');
  if (text === '¬') return { ...as('plain', 'ADV'), word: 'not' };
  if (!/[\p{L}\d]/u.test(text) || /^[^\p{sc=Latin}\d]$/u.test(text)) return as('plain', 'PUNCT');
  if (!/\p{L}/u.test(text) || NO_NAME.test(text) || CALENDAR.test(word)) return as('plain', 'NUM');
  if (/^\p{Ll}+(?:\/\p{Ll}+)+$/u.test(word) && word.split('/').some(isKnown) && !/^src\//.test(word))
    return as('plain', 'ADJ');
  if (CODE.test(text)) return as('code', 'NOUN');
  if (text.includes('-')) return hyphenatedToken(as('hyphenated'));
  // As in "Service A".
  if (/^[B-HJ-Z]$/.test(text) || (text === 'A' && !capitalSaysNothing)) return as('proper', 'NOUN');
  if (text.length === 1 || SHOUTED.test(word)) return as('plain');
  const isCapital = /^\p{Lu}/u.test(text) && (!capitalSaysNothing || /^.\p{Lu}/u.test(text));
  if (isCapital) return as('proper', 'NOUN');
  return as(isKnown(word) ? 'plain' : 'unknown');
}

/** "card-vault" may be a name, while "read-only" and "soft-declined" describe. */
function hyphenatedToken(token: Token): Token {
  const last = token.word.slice(token.word.lastIndexOf('-') + 1);
  if (/^\p{Lu}+-\d+$|.-\p{Lu}\p{Ll}/u.test(token.text)) return { ...token, form: 'code', tag: 'NOUN' };
  const describes =
    PREFIX.test(token.word) ||
    /^\d/.test(token.word) ||
    last.endsWith('ed') ||
    (isKnown(last) && !/^(?:NOUN|PROPN|VERB)$/.test(tagWords(['the', last])[1] ?? ''));
  return describes ? { ...token, form: 'plain', tag: '' } : { ...token, tag: 'NOUN' };
}

function shownAs({ word, tag }: Token): string {
  if (tag === 'PUNCT') return /^[;:.()]$/.test(word) ? word : ',';
  if (tag === 'NUM') return '1';
  if (tag === 'PART') return 'its';
  return tag === 'NOUN' ? 'thing' : word;
}

function tagOf({ word, form }: Token, tag = 'X'): string {
  if (form === 'plain' && word.includes('-')) return /[^s]s$/.test(word) && tag === 'VERB' ? tag : 'ADJ';
  if (/^(?:not|never|no)$/.test(word)) return word === 'no' ? 'DET' : 'ADV';
  if (/^(?:am|is|are|was|were|be|been|being|must|should|shall|will|would|can|could|may|might)$/.test(word))
    return 'AUX';
  if (/^(?:my|our|your|their|its|his|her)$/.test(word)) return 'DET';
  if (word === 'aka') return 'ADP';
  return tag === 'PROPN' ? 'NOUN' : tag;
}
