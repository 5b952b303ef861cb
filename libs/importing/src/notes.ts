// A memory as an exported note or row, and back. Both ways are here, so that they cannot drift apart.
import type { ExportedMemory, ImportItem } from '@lorepool/contract/light';
import { sourceLines } from '@lorepool/documents';
import { stringify } from 'yaml';
import { isFields, wordsIn, type Fields } from './front-matter';

/** Tells an export from other files. It holds the memory's id. */
export const MARK = 'lorepool';
export const INDEX_MARK = 'index';

const FILING = ['kind', 'title', 'tags', 'key', 'scope', 'source', 'as_of', 'paths', 'rejected'] as const;
const LINKS = ['supersedes', 'superseded_by', 'disputed_by'] as const;
const OWN = [...FILING, ...LINKS, 'status', 'visibility', 'author', 'pool', 'exact_text'];

export const isMarked = (fields: unknown): fields is Fields =>
  isFields(fields) && /^(?:mem_\w+|index)$/.test(String(fields[MARK]));

const asBody = (text: string): string => sourceLines(text).join('\n').trim();

export function noteOf(memory: ExportedMemory, nameOf: (id: string) => string | undefined): string {
  const { id, text, status, visibility, author, pool, front_matter: theirs } = memory;
  const own: Fields = {
    ...Object.fromEntries(FILING.map((key) => [key, memory[key]])),
    status,
    visibility,
    author: author.user,
    pool,
    ...Object.fromEntries(
      LINKS.map((key) => [
        key,
        memory[key].flatMap((other) => nameOf(other) ?? []).map((name) => `[[${name}]]`),
      ]),
    ),
    // Editors and git change line endings and the space around a body.
    exact_text: text === asBody(text) ? null : text,
  };
  // A key that the note came with keeps its name, and lorepool's gives way.
  const fields = Object.entries(own).flatMap(([key, value]) => {
    if (theirs && key in theirs) return [[`${MARK}_${key}`, value]];
    return value === null || value === false || (Array.isArray(value) && value.length === 0)
      ? []
      : [[key, value]];
  });
  const others = Object.entries(theirs ?? {}).filter(([key]) => !isReserved(key));
  const head = stringify(Object.fromEntries([[MARK, id], ...fields, ...others]), {
    lineWidth: 0,
    blockQuote: false,
    doubleQuotedAsJSON: true,
  });
  return `---\n${head}---\n\n${asBody(text)}\n`;
}

const isReserved = (key: string): boolean => key === MARK || OWN.some((own) => key === `${MARK}_${own}`);

export function rowOf(memory: ExportedMemory): Fields {
  return { [MARK]: memory.id, ...memory };
}

/** An item whose fields are not checked yet. */
export interface Reading {
  item: Pick<ImportItem, 'line'> & Partial<Record<keyof ImportItem, unknown>>;
  isPrivate: boolean;
}

/** `successor` is a note's name or a row's id. */
export type ExportReading = Reading & { successor?: string };

export function readNote(fields: Fields, body: string): ExportReading {
  const own = Object.fromEntries(
    OWN.map((key) => [key, fields[`${MARK}_${key}` in fields ? `${MARK}_${key}` : key]]),
  );
  const theirs = Object.entries(fields).filter(
    ([key]) => !isReserved(key) && (!OWN.includes(key) || `${MARK}_${key}` in fields),
  );
  const exact = own.exact_text;
  const text = typeof exact === 'string' && asBody(exact) === body ? exact : body;
  const reading = readRow({ ...own, text, front_matter: Object.fromEntries(theirs) }, 1);
  return { ...reading, successor: reading.successor?.replace(/^\[\[|(?:\|.*)?\]\]$/g, '') };
}

const ROW_KEYS = [...OWN, MARK, 'id', 'text', 'created_at', 'artifact', 'published_as', 'front_matter'];

export function readRow(row: Fields, line: number): ExportReading {
  const unknown = Object.entries(row).filter(([key]) => !ROW_KEYS.includes(key));
  const frontMatter = { ...(isFields(row.front_matter) && row.front_matter), ...Object.fromEntries(unknown) };
  const status = wordsIn(row.status)[0]?.toLowerCase() ?? 'active';
  return {
    item: {
      ...Object.fromEntries(FILING.map((key) => [key, row[key] ?? undefined])),
      kind: row.kind ?? 'note',
      line,
      text: row.text,
      exported: true,
      dated: Boolean(row.as_of),
      history: status === 'active' ? undefined : status,
      front_matter: Object.keys(frontMatter).length > 0 ? JSON.stringify(frontMatter) : undefined,
    },
    isPrivate: row.visibility !== 'shared',
    successor: wordsIn([row.superseded_by].flat())[0],
  };
}
