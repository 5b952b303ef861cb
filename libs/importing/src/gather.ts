// Reads the paths of an import. It writes nothing, and asks the daemon only for the names of its sources.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { askGit, isWithin } from '@lorepool/client';
import { LoreError, type Checkout, type ImportFile, type ImportItem } from '@lorepool/contract/light';
import { displayPath, eachOnce, formatOf, loadText, type FoundFile, type Notice } from '@lorepool/documents';
import { isReport } from '@lorepool/report/formats';
import { noticeText, pathFrom } from '@lorepool/scan';
import { checkoutOf, isChanging } from './checkout';
import { readFiles, type ReadFile, type Text } from './read-files';
import { searchSource } from './search-source';
import { sourcesOf, type Naming, type Source } from './sources';

/** What one batch sends. */
export interface Upload {
  source: Source;
  checkout: Checkout | undefined;
  isPrivate: boolean;
  files: (ImportFile & { items: ImportItem[] })[];
}

export interface Gathered {
  uploads: Upload[];
  notices: Notice[];
  /** How many documents were read. */
  files: number;
}

export interface Gathering extends Naming {
  private?: boolean;
  /** A path that is gone or empty is then no mistake. */
  prune?: boolean;
  /** A blank file or a busy git is then taken for work in progress. */
  watching?: boolean;
}

/** As deep as Claude Code follows them. */
const IMPORT_HOPS = 4;
const IMPORTING_FILE = /^(?:claude(?:\.local)?|agents|gemini)\.md$/i;

export async function gather(paths: string[], options: Gathering): Promise<Gathered> {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined && !(options.prune && missing !== ''))
    throw new LoreError('not_found', `${missing || 'An empty path'} does not exist.`, {
      hint: 'Check the path. If it was deleted, --prune retires what it said.',
    });

  const gathered: Gathered = { uploads: [], notices: [], files: 0 };
  for (const source of await sourcesOf(paths, options)) {
    const checkout = await checkoutOf(source);
    const { texts, entries, notices } = await load(source, options);
    if (
      (await checkoutOf(source))?.commit !== checkout?.commit ||
      (options.watching && (await isChanging(source)))
    )
      throw new LoreError('unavailable', `git is changing ${source.root}.`, {
        hint: 'Import when it is done.',
      });

    const above = source.isRepository
      ? ''
      : `${source.root.split(sep).filter(Boolean).slice(-2).join('/')}/`.replace(/^\//, '');
    const read = readFiles([...texts, ...(await neighboursOf(source, texts))], above).slice(0, texts.length);
    for (const { path, notices: own } of read)
      notices.push(...own.map((notice) => ({ ...notice, path: displayPath(join(source.root, path)) })));
    gathered.uploads.push(...uploadsOf({ source, checkout }, entries, read, options));
    gathered.notices.push(...notices);
    gathered.files += texts.length;
  }
  if (gathered.files > 0 || options.prune || gathered.notices.some(({ level }) => level === 'error'))
    return gathered;
  throw new LoreError(
    'invalid_input',
    [`Nothing to read in ${paths.join(', ')}.`, ...gathered.notices.slice(0, 3).map(noticeText)].join(' '),
    {
      hint: 'Name Markdown, text or JSON Lines files, or a folder that holds some. If they were deleted, --prune retires what they said.',
    },
  );
}

async function load(
  source: Source,
  { watching }: Gathering,
): Promise<{ texts: Text[]; entries: ImportFile[]; notices: Notice[] }> {
  const { root, given, apart } = source;
  const isOwn = (path: string): boolean => !apart.some((folder) => isWithin(folder, path));
  const inSource = (path: string): string => pathFrom(root, path).normalize() || '.';
  const searches = await searchSource(source);
  const notices = searches.flatMap((search) => search.notices).filter(({ path }) => isOwn(resolve(path)));
  const isFolder = (path: string): boolean =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory() !== false;
  const states = new Map<string, ImportFile['state']>([
    ...given.filter(isFolder).map((path) => [inSource(path), 'folder'] as const),
    ...notices.map(({ path }) => [inSource(resolve(path)), 'unreadable'] as const),
  ]);

  const texts: Text[] = [];
  const queue = eachOnce(searches.flatMap(({ files }) => files))
    .filter(({ realPath }) => isOwn(realPath))
    .map((file) => ({ file, hops: 0 }));
  const seen = new Set(queue.map(({ file }) => file.realPath));
  for (const { file, hops } of queue) {
    // A link that leads out of the source is known by its own path.
    const path = inSource(isWithin(root, file.realPath) ? file.realPath : resolve(file.path));
    const text = await loadText(file);
    if (typeof text !== 'string') notices.push(text);
    if (typeof text !== 'string' || (text.trim() === '' && watching)) states.set(path, 'unreadable');
    else if (text.trim() === '' || isReport(text)) states.set(path, 'folder');
    else {
      texts.push({ path, text });
      if (hops === IMPORT_HOPS || !(hops > 0 || IMPORTING_FILE.test(basename(file.path)))) continue;
      for (const imported of await importsIn(source, file, text))
        if (seen.size < seen.add(imported.realPath).size) queue.push({ file: imported, hops: hops + 1 });
    }
  }
  return { texts, notices, entries: [...states].map(([path, state]) => ({ path, state })) };
}

/** The `@path` imports of an agent file. Those outside the source, or ignored by git, are one person's own. */
async function importsIn(
  { root, isRepository }: Source,
  { realPath }: FoundFile,
  text: string,
): Promise<FoundFile[]> {
  const prose = text.replace(/^\s*(```|~~~).*?(?:^\s*\1|(?![^]))|`[^`\n]*`|<!--.*?(?:-->|(?![^]))/gms, ' ');
  const files: FoundFile[] = [];
  for (const [name] of prose.matchAll(/(?<=(?:^|[\s(])@)(?:\\ |[^\s)\0]){1,255}(?<![.,;:!?])/g)) {
    const path = resolve(dirname(realPath), name.replaceAll('\\ ', ' '));
    if (formatOf(path) === undefined || !existsSync(path) || !isWithin(root, realpathSync(path))) continue;
    if (isRepository && (await askGit(root, 'check-ignore', '-q', '--', realpathSync(path))) !== undefined)
      continue;
    files.push({ path: displayPath(path), realPath: realpathSync(path) });
  }
  return files;
}

/** A record that is named alone may be superseded by the one beside it. These are read, and not imported. */
async function neighboursOf({ root }: Source, texts: Text[]): Promise<Text[]> {
  const isNumbered = (path: string): boolean => /^(?:adr[-_]?)?\d+[-_. ].*md$/i.test(basename(path));
  const own = new Set(texts.map(({ path }) => path));
  const neighbours: Text[] = [];
  for (const folder of new Set([...own].filter(isNumbered).map((path) => dirname(join(root, path))))) {
    for (const realPath of existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []) {
      const path = pathFrom(root, realPath).normalize();
      const text = isNumbered(path) && !own.has(path) ? await loadText({ path, realPath }) : undefined;
      if (typeof text === 'string') neighbours.push({ path, text });
    }
  }
  return neighbours;
}

/** What is marked private goes in a batch of its own, so that the shared state holds no trace of it. */
function uploadsOf(
  from: Pick<Upload, 'source' | 'checkout'>,
  entries: ImportFile[],
  read: ReadFile[],
  options: Gathering,
): Upload[] {
  const uploadOf = (isPrivate: boolean): Upload => {
    const files = read.flatMap(({ path, items: all, notices }): Upload['files'] => {
      const items = all
        .filter((each) => options.private === true || each.isPrivate === isPrivate)
        .map(({ item }) => item);
      const isBroken = notices.some(({ level }) => level === 'error');
      if (isBroken && items.length === 0) return [{ path, state: 'unreadable', items }];
      // Listed as a folder, a path says only that nothing is there.
      if (items.length === 0) return [{ path, state: 'folder', items }];
      const hash = createHash('sha256').update(JSON.stringify(items)).digest('hex');
      return [{ path, state: isBroken ? 'partial' : 'read', hash, items }];
    });
    return { ...from, isPrivate, files: [...entries.map((entry) => ({ ...entry, items: [] })), ...files] };
  };
  if (options.private) return [uploadOf(true)];
  const hasPrivate = read.some(({ items }) => items.some(({ isPrivate }) => isPrivate));
  return hasPrivate ? [uploadOf(false), uploadOf(true)] : [uploadOf(false)];
}
