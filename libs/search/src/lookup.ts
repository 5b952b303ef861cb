// Queries that are answered by their spelling. To an embedder, all error codes and all Chinese sentences are alike.
import { isUnspaced, wordsOf, wordsOfQuery, type Word } from './terms';

/** An exact term that names one thing, unlike "GitHub", "p99" or "CI/CD". */
const CODE = /^=[-.@#]|_|::|\d{3}|-\d\d|\d\.\d+\.\d|\/.*\.|\..*\.|^=[\da-f]{7}$/;
const MOST_WORDS_AROUND_A_CODE = 8;
/** Endings are shared by any two sentences: those in hiragana, and all but the start of a Korean word. */
const ENDINGS = /(?<=\p{sc=Hangul}{2})\p{sc=Hangul}+|\p{sc=Hiragana}+/gu;

const isCode = ({ isIdentifier, exact = '' }: Word): boolean => isIdentifier && CODE.test(exact);

export function isLookup(query: string): boolean {
  const words = wordsOf(query);
  if (words.length === 1 || words.every(({ isIdentifier }) => isIdentifier) || isUnspaced(query)) return true;
  return words.some(isCode) && words.filter(({ isCommon }) => !isCommon).length <= MOST_WORDS_AROUND_A_CODE;
}

/** The terms of which any answer has one. Empty for a query that its meaning may answer. */
export function tellingTerms(query: string): string[] {
  if (isUnspaced(query)) {
    const characters = wordsOf(query.replace(ENDINGS, ' ')).flatMap(({ terms }) => terms);
    const pairs = characters.filter(({ length }) => length > 1);
    return pairs.length > 0 ? pairs : characters;
  }

  // A path is also answered by what governs it.
  const words = /[/\\]|\.\p{L}/u.test(query) ? [] : wordsOfQuery(query).filter(({ isCommon }) => !isCommon);
  if (!words.every((word) => isCode(word) && /\d/.test(word.exact ?? ''))) return [];
  return words.flatMap(({ terms, exact = '' }) => [
    exact,
    ...terms.filter((term) => /\p{L}\d|\d\p{L}/u.test(term)),
  ]);
}
