import type { Stretch } from '../outline';

/** A heading or a lone import says too little to be found by itself. */
const SHORTEST = 160;
const LONGEST = 1600;
const HEADING = /^#{1,6} \S/;

/** A short paragraph joins the next, unless that is a heading. A long one is cut between lines. */
export function paragraphsOf(lines: string[], within: Stretch, hasHeadings = false): Stretch[] {
  const paragraphs: Stretch[] = [];
  let size = 0;
  for (let number = within.first; number <= within.last; number++) {
    const line = lines[number - 1] ?? '';
    if (line.trim() === '') continue;
    const open = paragraphs.at(-1);
    const startsParagraph = open?.last !== number - 1;
    const isEnough = size >= SHORTEST || (hasHeadings && HEADING.test(line));
    if (open === undefined || (startsParagraph && isEnough) || size + line.length > LONGEST) {
      paragraphs.push({ first: number, last: number, symbol: within.symbol });
      size = 0;
    } else open.last = number;
    size += line.length + 1;
  }
  // The bracket that closes a class.
  return paragraphs.filter(({ first, last }) =>
    lines.slice(first - 1, last).some((line) => /[\p{L}\p{N}]/u.test(line)),
  );
}
