// Text to search terms. Nothing in a text is syntax, so a query cannot be malformed.
import { stem } from 'porter2';
import { STOP_WORDS } from './stop-words';

/** These scripts put no spaces between words, or glue endings to them. */
const UNSPACED =
  /(?:(?![\p{P}\p{S}])[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{sc=Thai}])+/gu;
const TOKEN =
  /(?:@|(?<![^\s`'"([,=*])(?:(?:--|\.)(?=\p{L})|#(?=\d)))?[\p{L}\p{N}\p{M}_]+(?:(?:[-@]|[/\\][.@]?|\.|::?)[\p{L}\p{N}\p{M}_]+)*(?:(?:\+\+|#)(?!\p{L}))?/gu;
const CLITIC = /(?<=\p{L})(?:n['’]t|['’](?:s|d|m|re|ve|ll))(?!\p{L})/giu;
const PART = /\p{Lu}+s?(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{Lt}\p{M}]+|\p{N}+/gu;
/** As code spells names, and prose does not. */
const LOOKS_LIKE_CODE = /^[-.]|\p{Ll}\p{Lu}|[_/\\@+#]|\p{L}{2}[.:]+\p{L}|\p{L}-?\d|\d\.\d+\.\d/u;
/** Between the names in a path, a member's chain or a package with its version. A number's dots part nothing. */
const BETWEEN_NAMES = /([/:]+|(?<=[^/])@|(?<=[^/\d])\.|(?<=\d)\.(?!\d))/;
const HASH = /^(?=.*\d[a-f])[\da-f]{7,64}$/;
const MAYBE_HASH = /^(?=.*\d)[\da-f]{8,12}$/;
const SHORT_HASH = 7;
const LONGEST_TERM = 200;
/** A name inside a longer one, a tag or a file's name says less of a text than its own words do. */
export const INDIRECT_COUNT = 0.5;

export interface Word {
  /** Its stem or, for a compound, those of its parts, of each two neighbours, and of the whole. */
  terms: string[];
  /** The term that only the same spelling has, up to case. A plain word has none. */
  exact?: string;
  isIdentifier: boolean;
  /** Such as "the". */
  isCommon: boolean;
}

export function wordsOf(text: string): Word[] {
  const plain = text.normalize('NFKC').replace(CLITIC, '');
  const spaced = plain.replace(UNSPACED, ' ').match(TOKEN) ?? [];
  return [...spaced.map(wordOf), ...(plain.match(UNSPACED) ?? []).flatMap(charactersOf)];
}

/** In a query, any long run of hex digits may be a commit's hash, which is stored by its start. */
export function wordsOfQuery(query: string): Word[] {
  return wordsOf(query).map((word) => {
    const spelling = word.exact?.slice(1) ?? word.terms[0] ?? '';
    return MAYBE_HASH.test(spelling)
      ? { ...word, terms: [...word.terms, spelling.slice(0, SHORT_HASH)] }
      : word;
  });
}

/** What is stored for a text: how often it has each term, and its length in words. */
export function countTerms(text: string): { terms: Record<string, number>; length: number } {
  const words = wordsOf(text);
  const counts = new Map<string, number>();
  for (const term of words.flatMap(({ terms, exact }) => terms.concat(exact ?? [])))
    counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const term of [...counts.keys()].flatMap(namesWithin))
    if (!counts.has(term)) counts.set(term, INDIRECT_COUNT);
  return { terms: Object.fromEntries(counts), length: words.filter(({ isCommon }) => !isCommon).length };
}

/** Whether most of its words are in a script without spaces. */
export function isUnspaced(text: string): boolean {
  const characters = (text.match(UNSPACED) ?? []).join('').length;
  return characters > (text.replace(UNSPACED, ' ').match(TOKEN) ?? []).length;
}

function wordOf(whole: string): Word {
  const token = whole.slice(0, LONGEST_TERM).toWellFormed();
  const [lower, parts] = [token.toLowerCase(), token.match(PART) ?? []];
  if (parts[0] === token)
    return { terms: [termOf(token)], isIdentifier: false, isCommon: STOP_WORDS.has(lower) };

  // A commit is the same however much of its hash is written.
  if (HASH.test(lower)) {
    const short = lower.slice(0, SHORT_HASH);
    return { terms: [...new Set([short, lower])], exact: `=${short}`, isIdentifier: true, isCommon: false };
  }

  const exact = exactOf(lower.replaceAll('\\', '/'));
  // C++ and C# are not C.
  if (/[+#]$/.test(token) && parts.length === 1)
    return { terms: [], exact, isIdentifier: true, isCommon: false };
  const pairs = parts.slice(1).map((part, index) => `${parts[index] ?? ''}${part}`);
  const terms = [...new Set([...parts, ...pairs, parts.join('')].filter(Boolean).map(termOf))];
  return { terms, exact, isIdentifier: LOOKS_LIKE_CODE.test(token), isCommon: false };
}

function exactOf(name: string): string {
  return `=${name.replace(/^v(?=\d+\.\d)/, '')}`;
}

/** For an exact term, those of the names in it, of its starts and of its endings: `errors.E_LOST`, `ui@2.1`. */
function namesWithin(term: string): string[] {
  if (!term.startsWith('=')) return [];
  const pieces = term.slice(1).split(BETWEEN_NAMES);
  const runs = pieces.flatMap((piece, at) =>
    at % 2 === 0 ? [piece, pieces.slice(0, at + 1).join(''), pieces.slice(at).join('')] : [],
  );
  return runs.map((run) => exactOf(run.replace(/^--/, '')));
}

function termOf(word: string): string {
  const unaccented = word
    .toLowerCase()
    .normalize('NFD')
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '');
  return stem(unaccented);
}

/** Without a dictionary, each character and each two neighbours stand in for the words. */
function charactersOf(run: string): Word[] {
  const characters = Array.from(run);
  return characters.map((character, index) => ({
    terms: [...new Set([character, character + (characters[index + 1] ?? '')])],
    isIdentifier: false,
    isCommon: false,
  }));
}
