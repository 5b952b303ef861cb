import { resolve } from 'node:path';
import { LoreError } from '@lorepool/contract/light';
import type { Notice, Reading } from './entry';
import { displayPath, findFiles, type Found, type FoundFile } from './find-files';
import { loadText } from './load-text';
import { parseDocument } from './read-document';
import { entriesInForce, type Document } from './supersession';

const A_REPORT = "Skipped: it starts like one of lorepool's own reports.";

export interface Exceptions {
  /** Real paths. */
  files?: string[];
  isReport?: (text: string) => boolean;
}

export interface PathsRead extends Reading {
  /** How many documents were read. */
  files: number;
  /** Those, and the ones that were blank or could not be read. */
  found: FoundFile[];
}

/** The entries in force in files and folders, sorted by path. */
export async function readPaths(paths: string[], except: Exceptions = {}): Promise<PathsRead> {
  const searches: (Found & { given: string })[] = [];
  for (const given of paths) searches.push({ given, ...(await findFiles(given)) });

  const documents = new Map<string, Document>();
  const refusals = new Map<string, Notice>();
  const found = eachOnce(searches.flatMap(({ files }) => files));
  const leftOut = new Set(except.files);
  for (const file of found.filter(({ realPath }) => !leftOut.has(realPath))) {
    const text = await loadText(file);
    if (typeof text !== 'string') refusals.set(file.realPath, text);
    else if (except.isReport?.(text)) {
      leftOut.add(file.realPath);
      refusals.set(file.realPath, { path: file.path, level: 'notice', message: A_REPORT });
    } else if (text.trim() !== '') documents.set(file.realPath, parseDocument(file.path, text));
  }

  for (const { given, files, notices } of searches) {
    if (files.some(({ realPath }) => documents.has(realPath))) continue;
    const reasons = [...notices, ...files.flatMap(({ realPath }) => refusals.get(realPath) ?? [])];
    // An error already keeps the scan from looking like a pass, so the other paths can still be read.
    if (documents.size > 0 && reasons.some(({ level }) => level === 'error')) continue;
    // `docs/*` names the pictures too.
    if (documents.size > 0 && reasons.some(({ path }) => path === displayPath(given))) continue;
    const wanted = files.filter(({ realPath }) => !leftOut.has(realPath));
    if (documents.size > 0 && files.length > 0 && wanted.length === 0) continue;
    throw nothingToRead(displayPath(given), wanted.length, reasons);
  }

  const whileSearching = new Map(
    searches.flatMap(({ notices }) => notices).map((notice) => [notice.path, notice]),
  );
  const read = [...documents.values()];
  const notices = [
    ...whileSearching.values(),
    ...refusals.values(),
    ...read.flatMap(({ notices }) => notices),
  ];
  return { entries: entriesInForce(read), notices: notices.sort(byPath), files: documents.size, found };
}

/** Not by locale, so that every machine gives the same order. */
function byPath(a: { path: string }, b: { path: string }): number {
  return Number(a.path > b.path) - Number(a.path < b.path);
}

/** A file's own name wins over a link to it. */
export function eachOnce(files: FoundFile[]): FoundFile[] {
  const chosen = new Map<string, FoundFile>();
  for (const file of files.toSorted(byPath)) {
    if (!chosen.has(file.realPath) || resolve(file.path) === file.realPath) chosen.set(file.realPath, file);
  }
  return [...chosen.values()].sort(byPath);
}

function nothingToRead(path: string, files: number, [first, ...others]: Notice[]): LoreError {
  let reason =
    files === 0 ? 'It holds no documents, or only ignored ones.' : 'There is only blank text in it.';
  if (first) {
    const place =
      first.path === path && first.line === undefined
        ? ''
        : `${[first.path, first.line].filter(Boolean).join(':')}: `;
    reason = `${place}${first.message}${others.length > 0 ? ` (${others.length} more could not be read.)` : ''}`;
  }
  return new LoreError('invalid_input', `Nothing to read in ${path}. ${reason}`, {
    hint: 'Name Markdown, text or JSON Lines files, or a folder that holds some.',
  });
}
