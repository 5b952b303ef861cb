// Blocks as they are written, for text that is recalled and never judged.
import type { Block } from './blocks';
import { withoutLinks } from './inline';
import { firstLine } from './passage';
import { headingOf, type Section } from './sections';

export interface Piece {
  text: string;
  line: number;
}

/** One for each paragraph, item or row. Code, and lines that are only links, are left out. */
export function piecesOf(blocks: Block[], bullet = ''): Piece[] {
  return blocks.flatMap((block, index): Piece[] => {
    if (block.type === 'list') return block.items.flatMap((item) => piecesOf(item, '- '));
    if (block.type === 'table') {
      const [names = [], ...rows] = block.rows.map((row) => row.map(({ passage }) => passage));
      return rows.map((row) => ({
        text: row
          .flatMap(({ text }, column) => (text ? [names[column]?.text, text].filter(Boolean).join(': ') : []))
          .join('; '),
        line: row[0] ? firstLine(row[0]) : block.line,
      }));
    }
    if (block.type !== 'paragraph') return [];
    const { passage, links } = block;
    // "Example:" introduces what is left out.
    const next = blocks[index + 1]?.type ?? 'code';
    if (next === 'code' && /^\S+(?: \S+)?:$/.test(passage.text) && bullet === '') return [];
    const saysSomething =
      /[\p{L}\p{N}]/u.test(withoutLinks(passage.text, links)) &&
      !/^(?:\{[^{}]*\}|tb[acd]|todo|n\/a|none)\.?$/i.test(passage.text);
    return saysSomething
      ? [{ text: bullet + passage.text.replaceAll('\n', ' '), line: firstLine(passage) }]
      : [];
  });
}

/** With its sub-sections, each after its heading. */
export function piecesUnder({ blocks, children }: Section): Piece[] {
  const below = children.flatMap((child) => {
    const pieces = piecesUnder(child);
    return pieces[0]
      ? [{ text: `${headingOf(child).replace(/:$/, '')}:`, line: pieces[0].line }, ...pieces]
      : [];
  });
  return [...piecesOf(blocks), ...below];
}

const LONGEST = 1200;

/** Joins pieces to texts of a readable length. A list stays with what introduces it. */
export function gathered(pieces: Piece[]): Piece[] {
  const texts: Piece[] = [];
  for (const piece of pieces) {
    const last = texts.at(-1);
    const limit = last?.text.endsWith(':') || piece.text.startsWith('- ') ? 2 * LONGEST : LONGEST;
    if (last && last.text.length + piece.text.length < limit) last.text += `\n${piece.text}`;
    else texts.push({ ...piece });
  }
  return texts;
}
