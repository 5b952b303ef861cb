import { useState, type ReactNode } from 'react';
import { excerptOf, type Span } from '../text/pieces';
import { Statement, UserText } from '../text/user-text';

/** In characters: more than two lines of a row, and about what leaves room for the buttons below a text. */
const [TWO_LINES, SHOWN_AT_FIRST] = [200, 900];

/** A mark under all of a text would point at nothing. */
function isPart(text: string, [start = 0, end = 0]: Span): boolean {
  return end > start && end - start < text.trim().length;
}

/** For a row: a text from where it matched. */
export function MatchedLines({ text, passage }: { text: string; passage: Span }): ReactNode {
  const [start = 0, end = 0] = passage;
  const shown = [start, Math.min(end, start + TWO_LINES)];
  const excerpt = excerptOf(text, shown, { before: 0, after: TWO_LINES });
  return (
    <span className="row-line matched" data-tone="accent">
      <UserText spans={isPart(text, passage) ? [excerpt.span] : []}>{excerpt.text}</UserText>
    </span>
  );
}

/** A long text opens at the passage that matched, or else at its start. */
export function MemoryText({ text, passage = [] }: { text: string; passage?: Span }): ReactNode {
  const [whole, setWhole] = useState(false);
  const marked = isPart(text, passage);
  const context = { before: SHOWN_AT_FIRST / 6, after: marked ? SHOWN_AT_FIRST / 6 : SHOWN_AT_FIRST };
  const isLong = text.length > SHOWN_AT_FIRST;
  const shown = isLong && !whole ? excerptOf(text, marked ? passage : [], context) : { text, span: passage };
  return (
    <div className="stack tight" data-tone="accent">
      <Statement spans={marked ? [shown.span] : []}>{shown.text}</Statement>
      {isLong && (
        <button type="button" className="link" aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? 'Show less' : 'Show the whole text'}
        </button>
      )}
    </div>
  );
}
