// An archive is gzipped JSON Lines: a header, then each table's name and its rows, then a checksum of all that.
// A row lists its values as Postgres prints them, so the archive depends on no engine's files.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { describeError, LoreError, systemErrorCode } from '@lorepool/contract';
import { requireKnown } from '../migrate';

/** Of the lines, not of the tables: the header's migrations name those. */
export const LAYOUT = 1;
const OPENING = Buffer.from('{"lorepool_backup":');
const NEWLINE = 0x0a;

export interface Header {
  lorepool_backup: number;
  release: string;
  taken_at: string;
  migrations: string[];
  /** The last value of each one that has been used. */
  sequences: Record<string, string>;
}

export interface TableStart {
  table: string;
  columns: string[];
}

export type Values = (string | null)[];
export type Entry = Header | TableStart | Values;
type Ending = { sha256: string } | { failure: string };

export interface Contents {
  header: Header;
  /** How many each table has. */
  rows: Record<string, number>;
}

/** The archive's text, still to be gzipped. A failure ends it with its cause, for a reader in another process. */
export async function* archiveText(batches: AsyncIterable<Entry[]>): AsyncGenerator<string> {
  const hash = createHash('sha256');
  const lineOf = (entry: Entry | Ending): string => `${JSON.stringify(entry)}\n`;
  try {
    for await (const batch of batches) {
      const text = batch.map(lineOf).join('');
      hash.update(text);
      yield text;
    }
  } catch (error) {
    yield lineOf({ failure: describeError(error).replace(/\.$/, '') });
    return;
  }
  yield lineOf({ sha256: hash.digest('hex') });
}

/** Reads it all, and throws unless it is whole and this release can restore it. */
export async function checkArchive(file: string): Promise<Contents> {
  let header: Header | undefined;
  const rows: Contents['rows'] = {};
  let table = '';
  for await (const entry of readArchive(file)) {
    if (Array.isArray(entry)) rows[table] = (rows[table] ?? 0) + 1;
    else if ('table' in entry) rows[(table = entry.table)] = 0;
    else header = entry;
  }
  if (header === undefined) throw notAnArchive(file);
  // Only now: a flipped byte in the header is damage, not a newer release.
  requireKnown(header.migrations, `The backup ${file}`);
  return { header, rows };
}

/** What it yields is known to be sound only once it has ended. */
export async function* readArchive(file: string): AsyncGenerator<Entry> {
  const hash = createHash('sha256');
  let ended = false;
  for await (const line of linesOf(file)) {
    if (ended) throw damaged(file, 'something follows its end');
    const entry = parseLine(file, line);
    if ('failure' in entry) {
      throw new LoreError('setup', `The database could not be read: ${entry.failure}.`, {
        hint: 'No backup was made.',
      });
    }
    if ('sha256' in entry) {
      if (entry.sha256 !== hash.digest('hex')) throw damaged(file, 'its checksum does not match');
      ended = true;
      continue;
    }
    if ('lorepool_backup' in entry && entry.lorepool_backup !== LAYOUT) {
      throw new LoreError('setup', `The backup ${file} is from a newer release of lorepool.`, {
        hint: 'Nothing was changed. Upgrade lorepool.',
      });
    }
    hash.update(line);
    yield entry;
  }
  if (!ended) throw damaged(file, 'it is cut short');
}

function parseLine(file: string, line: Buffer): Entry | Ending {
  try {
    const entry: unknown = JSON.parse(line.toString());
    if (typeof entry === 'object' && entry !== null) return entry as Entry | Ending;
  } catch {
    // The parser's message would quote the line, which may be someone's private memory.
  }
  throw damaged(file, 'a line cannot be read');
}

/** Each with its newline. Not `readline`, which also splits at characters that JSON leaves as they are. */
async function* linesOf(file: string): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let opened = false;
  for await (const chunk of unzipped(file)) {
    // At once, as another program's file may hold no newline for gigabytes.
    if (!opened && !isOpening(chunk)) throw notAnArchive(file);
    opened = true;
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start) + 1) > 0; start = end) {
      yield Buffer.concat([...parts, chunk.subarray(start, end)]);
      parts = [];
    }
    if (start < chunk.length) parts.push(chunk.subarray(start));
  }
  if (parts.length > 0) throw damaged(file, 'it is cut short');
}

function isOpening(chunk: Buffer): boolean {
  return [OPENING, Buffer.from('{"failure":')].some((opening) =>
    chunk.subarray(0, opening.length).equals(opening.subarray(0, chunk.length)),
  );
}

async function* unzipped(file: string): AsyncGenerator<Buffer> {
  try {
    // Its errors reach the reader of the last stream.
    yield* pipeline(createReadStream(file), createGunzip(), () => undefined) as AsyncIterable<Buffer>;
  } catch (cause) {
    const [code, reason] = [systemErrorCode(cause), describeError(cause)];
    if (code === 'Z_BUF_ERROR') throw damaged(file, 'it is cut short');
    if (reason === 'incorrect header check') throw notAnArchive(file);
    if (code?.startsWith('Z_')) throw damaged(file, `it does not unzip (${reason})`);
    throw new LoreError('invalid_input', `${file} cannot be read: ${reason}.`, {
      hint: 'Name a file that `lorepool backup` wrote, and that this user may read.',
      cause,
    });
  }
}

export function damaged(file: string, how: string): LoreError {
  return new LoreError('invalid_input', `The backup ${file} is damaged: ${how}.`, {
    hint: 'Nothing was changed. Use another copy of it, or an earlier backup.',
  });
}

function notAnArchive(file: string): LoreError {
  return new LoreError('invalid_input', `${file} is not a lorepool backup, or its start is damaged.`, {
    hint: 'Nothing was changed. Name a file that `lorepool backup` wrote, still gzipped.',
  });
}
