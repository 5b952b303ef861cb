import type { StatedKind, Scope } from '@lorepool/contract/light';

/** One paragraph, list item, table row or JSON Lines row that is in force. */
export interface Entry {
  /** A JSON Lines row's own id. */
  id: string | undefined;
  /** Plain text that stands alone. */
  text: string;
  path: string;
  /**
   * The source line of each stretch of `text`, ascending. A lead-in or header that was joined in front
   * counts as being on the item's line, because that is where a reader should be sent.
   */
  lines: [offset: number, line: number][];
  /** What it is about. */
  heading: string | undefined;
  kind: StatedKind;
  scope: Scope | null;
  author: string | null;
  asOf: Date | undefined;
  /** Shared by the items of one list, nested ones too, or the rows of one table. */
  list: string | undefined;
  /** The globs that a rule file is limited to. */
  appliesTo: string[];
}

export interface Notice {
  path: string;
  line?: number;
  level: 'notice' | 'error';
  message: string;
}

export interface Reading {
  entries: Entry[];
  notices: Notice[];
}

/** Why a document cannot be read without guessing. None of it is used then. */
export class Unreadable extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

export function lineAt({ lines }: Pick<Entry, 'lines'>, offset: number): number {
  return lines[stretchAt(lines, offset)]?.[1] ?? 1;
}

/** The index of the stretch that holds the offset. */
export function stretchAt(lines: Entry['lines'], offset: number): number {
  let [low, high] = [0, lines.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((lines[middle]?.[0] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
