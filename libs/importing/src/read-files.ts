// From the texts of a source's files to their items.
import { posix } from 'node:path';
import { contract, type ImportItem } from '@lorepool/contract';
import {
  formatOf,
  jsonLines,
  loreOf,
  sourceLines,
  type DocumentLore,
  type Lore,
  type Notice,
} from '@lorepool/documents';
import {
  isFields,
  lenientFields,
  saysPrivate,
  splitNote,
  strictFields,
  wordsIn,
  type Fields,
} from './front-matter';
import { INDEX_MARK, isMarked, MARK, readNote, readRow, type Reading } from './notes';

export interface Text {
  /** From the source's root. */
  path: string;
  text: string;
}

type Remark = Omit<Notice, 'path'>;

export interface ReadFile {
  path: string;
  items: { item: ImportItem; isPrivate: boolean }[];
  notices: Remark[];
}

const ITEM = contract.import_upload.input.shape.items.unwrap().element;
/** They become the memory's own fields. */
const TAKEN = /^(?:title|tags|globs|paths|apply_?to)$/i;
const LONGEST_FRONT_MATTER = 16_000;
const BROKEN_NOTE = "This exported note's front matter is not valid YAML. Correct it, or export again.";
const UNMERGED = 'A merge left its conflict markers here. Resolve it.';

/** `above` is put before each path for the reader, to which a folder called `adr` means something. */
export function readFiles(texts: Text[], above: string): ReadFile[] {
  const sorted = texts.map((file) => ({ ...file, ...sortOut(file) }));
  const documents = loreOf(
    sorted.map(({ path, rest, rows }) => ({ path: above + (rows ? `${path}.jsonl` : path), text: rest })),
  );
  return sorted.map(({ path, text, rows, exported, problem }, index) => {
    const document = documents[index];
    const own = document ? readingsOf(document, text, rows, above) : [];
    const file: ReadFile = {
      path,
      items: [],
      notices: [...(problem ? [problem] : []), ...(document?.notices ?? [])],
    };
    for (const [position, { item, isPrivate }] of [...exported, ...own].entries()) {
      const { data, error } = ITEM.safeParse({ ...item, path, position });
      const [issue] = error?.issues ?? [];
      if (data) file.items.push({ item: data, isPrivate });
      else
        file.notices.push({
          line: item.line,
          level: 'error',
          message: `${issue?.path.join('.')}: ${issue?.message}.`,
        });
    }
    return file;
  });
}

interface Sorted {
  /** What is left for the reader of documents. */
  rest: string;
  rows?: Map<number, unknown>;
  exported: Reading[];
  problem?: Remark;
}

/** Takes out what lorepool has exported. */
function sortOut({ path, text }: Text): Sorted {
  const lines = sourceLines(text);
  // The memory server once called its JSON Lines memory.json.
  if (
    formatOf(path) === 'rows' ||
    (/\.json$/i.test(path) && /^\s*\{"type": ?"(?:entity|relation)"/.test(lines[0] ?? ''))
  ) {
    const { rows } = jsonLines(text);
    const marked = rows.flatMap(({ line, value }) => (isMarked(value) ? { line, value } : []));
    const lineOfId = new Map(marked.map(({ line, value }) => [value[MARK], line]));
    const exported = marked.map(({ line, value }) => {
      const { item, isPrivate, successor } = readRow(value, line);
      lines[line - 1] = '';
      return {
        item: {
          ...item,
          successor: lineOfId.has(successor) ? { path, line: lineOfId.get(successor) } : undefined,
        },
        isPrivate,
      };
    });
    return { rest: lines.join('\n'), rows: new Map(rows.map(({ line, value }) => [line, value])), exported };
  }

  const marker = lines.findIndex((line) => line.startsWith('<<<<<<< '));
  const isFenced = lines.slice(0, marker).filter((line) => /^\s*(?:```|~~~)/.test(line)).length % 2 === 1;
  const note = splitNote(text);
  if (note && /^lorepool: *["']?(?:mem_|index\b)/m.test(note.head)) {
    // Read as a document, a private note would be shared.
    const fields = strictFields(note.head);
    if (!isMarked(fields))
      return { rest: '', exported: [], problem: { line: 1, level: 'error', message: BROKEN_NOTE } };
    const { item, isPrivate, successor } = readNote(fields, note.body);
    const next =
      successor === undefined ? undefined : { path: posix.join(posix.dirname(path), `${successor}.md`) };
    return {
      rest: '',
      exported: fields[MARK] === INDEX_MARK ? [] : [{ item: { ...item, successor: next }, isPrivate }],
    };
  }
  if (marker === -1 || isFenced) return { rest: text, exported: [] };
  return { rest: '', exported: [], problem: { line: marker + 1, level: 'error', message: UNMERGED } };
}

function readingsOf(document: DocumentLore, text: string, rows: Sorted['rows'], above: string): Reading[] {
  const head = document.hasFrontMatter ? lenientFields(splitNote(text)?.head ?? '') : {};
  const unknown = Object.entries(head).filter(([key]) => !TAKEN.test(key));
  let frontMatter = unknown.length > 0 ? JSON.stringify(Object.fromEntries(unknown)) : undefined;
  if (
    frontMatter &&
    (frontMatter.length > LONGEST_FRONT_MATTER || /\\u(?:0000|d[89a-f])/.test(frontMatter))
  ) {
    document.notices.push({
      path: '',
      line: 1,
      level: 'notice',
      message: 'Its front matter is not kept: it is over 16 KB, or not text.',
    });
    frontMatter = undefined;
  }
  return document.lore.map((lore) => {
    const row = rows?.get(lore.line);
    const fields = isFields(row) ? row : head;
    const item = {
      ...itemOf(lore, fields, above),
      front_matter: frontMatter,
      ...(isFields(row) && filingOfRow(row)),
    };
    return { item, isPrivate: saysPrivate(fields) };
  });
}

const clip = (text: string | undefined, length: number): string | undefined =>
  text?.slice(0, length).toWellFormed().trim() || undefined;

function itemOf(lore: Lore, fields: Fields, above: string): Reading['item'] {
  const { id, text, line, kind, title, scope, asOf, appliesTo, rejected, superseded } = lore;
  const [, tags] = Object.entries(fields).find(([key]) => /^(?:tags|entity_?type)$/i.test(key)) ?? [];
  const by = superseded?.by;
  const isInSource = by?.path.startsWith(above) && !/^(?:\.\.)?\//.test(by.path.slice(above.length));
  return {
    line,
    row_id: clip(id, 200),
    text,
    kind,
    title: clip(title, 300),
    tags: wordsIn(tags)
      .slice(0, 50)
      .flatMap((tag) => clip(tag.replace(/^#/, ''), 100) ?? []),
    scope: scope ?? undefined,
    as_of: asOf?.toISOString(),
    dated: asOf !== undefined,
    paths: appliesTo.slice(0, 100),
    rejected,
    history: superseded && 'superseded',
    successor: by && isInSource ? { ...by, path: by.path.slice(above.length) } : undefined,
  };
}

/** A row without a text is the memory server's. */
function filingOfRow(row: Fields): Partial<Reading['item']> {
  if (!Object.keys(row).some((key) => /^text$/i.test(key.trim()))) return { kind: 'fact' };
  return { key: wordsIn([row.key])[0], paths: wordsIn([row.paths].flat()), rejected: row.rejected === true };
}
