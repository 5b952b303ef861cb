import { spelledOut, splitSentences, type Span } from '@lorepool/detect';

/** A vector for more than a short paragraph blurs what any of its sentences says. */
const LONGEST = 500;
/** Less than this is a heading or a lead-in, which stays with what follows. */
const SHORTEST = 80;
const PARAGRAPH_BREAK = /\n\s*\n/;

/**
 * The stretches of a text that are searched apart: its paragraphs, and the long ones in pieces.
 * Vectors are stored by where these start, so a change here needs a migration that clears `embedded_by`.
 */
export function excerptsOf(text: string): Span[] {
  if (text.length <= LONGEST) return [[0, text.length]];
  const excerpts: Span[] = [];
  for (const [start, end] of splitSentences(text)) {
    const last = excerpts.at(-1);
    const endsParagraph =
      last && last[1] - last[0] >= SHORTEST && PARAGRAPH_BREAK.test(text.slice(last[1], start));
    if (last === undefined || endsParagraph || end - last[0] > LONGEST) excerpts.push([start, end]);
    else last[1] = end;
  }
  return excerpts;
}

/** What the embedder reads, of a query or an excerpt. */
export function gistOf(text: string, title?: string | null): string {
  return spelledOut(title ? `${title}: ${text}` : text);
}
