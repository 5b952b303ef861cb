import type { Named } from '../english/names';
import type { Link } from './relations';

const SHORT = String.raw`\p{Lu}[\p{Lu}\d]{1,7}`;
const SHORT_AFTER = new RegExp(String.raw`(?<=\p{L}) \((${SHORT})s?\)`, 'gu');
const SHORT_BEFORE = new RegExp(
  String.raw`\b(${SHORT})s? (?:\(|stands for |is short for |means )(?:the )?`,
  'gu',
);
const WORD = /[\p{L}\d]+/gu;
const SKIPPED = /^(?:of|and|the|for|to|in|on|a)$/i;

/** "dead letter queue (DLQ)" and the reverse. The letters say which words are meant, whatever their grammar. */
export function acronymsIn(sentence: string, offset: number): Link[] {
  const links: Link[] = [];
  const add = (short: string, at: number, words: RegExpExecArray[] | undefined): void => {
    const [first, last] = [words?.[0], words?.at(-1)];
    if (!first || !last) return;
    const [start, end] = [first.index, last.index + last[0].length];
    const name = sentence.slice(start, end);
    if (!/^[\p{L}\d -]+$/u.test(name)) return;
    const from: Named = { name, type: 'name', span: [offset + start, offset + end] };
    const to: Named = { name: short, type: 'name', span: [offset + at, offset + at + short.length] };
    links.push({ from, type: 'alias', to, isDenied: false });
  };
  const words = Array.from(sentence.matchAll(WORD));
  for (const { 1: short = '', index } of sentence.matchAll(SHORT_AFTER)) {
    const before = words.filter((word) => word.index < index).reverse();
    add(short, index + 2, spelling(Array.from(short).reverse(), before)?.reverse());
  }
  for (const { 0: opening, 1: short = '', index } of sentence.matchAll(SHORT_BEFORE)) {
    const after = words.filter((word) => word.index >= index + opening.length);
    add(short, index, spelling(Array.from(short), after));
  }
  return links;
}

/** The first of these words, if they start with these letters. */
function spelling(letters: string[], words: RegExpExecArray[]): RegExpExecArray[] | undefined {
  let matched = 0;
  for (const [index, [word]] of words.entries()) {
    if (word[0]?.toUpperCase() === letters[matched]) matched++;
    else if (matched === 0 || !SKIPPED.test(word)) return undefined;
    if (matched === letters.length) return words.slice(0, index + 1);
  }
  return undefined;
}
