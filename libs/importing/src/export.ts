// Writing an export. A file is replaced or removed only if an export wrote it, and nobody has changed it.
import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LoreError, type ExportedMemory } from '@lorepool/contract/light';
import { jsonLines } from '@lorepool/documents';
import { inertJson } from '@lorepool/report';
import { isFields } from './front-matter';
import { INDEX_MARK, isMarked, MARK, noteOf, rowOf } from './notes';

export interface Exported {
  written: number;
  removed: number;
  /** The files that were in the way, and were left as they are. */
  kept: string[];
}

const MANIFEST = '.lorepool-export.json';
const NAME_CHARACTERS = 48;

const hashOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex');

/** Undefined if nothing is there. A link or a folder is never ours, and reads as text that no export holds. */
function contentAt(path: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats && (stats.isFile() ? readFileSync(path, 'utf8') : '\0');
}

function write(path: string, content: string, isPrivate: boolean): void {
  rmSync(path, { force: true });
  writeFileSync(path, content, { flag: 'wx', mode: isPrivate ? 0o600 : 0o666 });
}

const holdsPrivate = (memories: ExportedMemory[]): boolean =>
  memories.some(({ visibility }) => visibility === 'private');

export function jsonLinesOf(memories: ExportedMemory[]): string {
  return memories.map((memory) => `${inertJson(rowOf(memory), 0)}\n`).join('');
}

export function exportJsonLines(path: string, pool: string, memories: ExportedMemory[]): Exported {
  const { rows, errors } = jsonLines(contentAt(path) ?? '');
  if (errors.length > 0 || !rows.every(({ value }) => isMarked(value) && value.pool === pool))
    throw inTheWay(`${path} exists, and is not an export of ${pool}.`);
  mkdirSync(dirname(path), { recursive: true });
  write(path, jsonLinesOf(memories), holdsPrivate(memories));
  return { written: 1, removed: 0, kept: [] };
}

export function exportVault(folder: string, pool: string, memories: ExportedMemory[]): Exported {
  mkdirSync(folder, { recursive: true });
  const earlier = readManifest(folder, pool);
  const names = namesOf(memories);
  const notes = memories.map((memory) => ({
    name: `${names.get(memory.id)}.md`,
    content: noteOf(memory, (id) => names.get(id)),
    isPrivate: holdsPrivate([memory]),
  }));
  notes.push({
    name: `Index of ${readable(pool)}.md`,
    content: indexOf(pool, memories, names),
    isPrivate: holdsPrivate(memories),
  });

  // git may have changed the line endings.
  const isOurs = (name: string, content: string): boolean =>
    earlier.get(name) === hashOf(content.replaceAll('\r\n', '\n'));
  const result: Exported = { written: 0, removed: 0, kept: [] };
  const files = new Map<string, string>();
  for (const { name, content, isPrivate } of notes) {
    const there = contentAt(join(folder, name));
    if (there !== undefined && there !== content && !isOurs(name, there)) {
      result.kept.push(join(folder, name));
      files.set(name, earlier.get(name) ?? '');
      continue;
    }
    if (there !== content) write(join(folder, name), content, isPrivate);
    result.written += Number(there !== content);
    files.set(name, hashOf(content));
  }
  for (const name of earlier.keys()) {
    const there = files.has(name) ? undefined : contentAt(join(folder, name));
    if (there === undefined) continue;
    if (isOurs(name, there)) rmSync(join(folder, name));
    else result.kept.push(join(folder, name));
    result.removed += Number(isOurs(name, there));
  }
  write(
    join(folder, MANIFEST),
    `${JSON.stringify({ pool, files: Object.fromEntries(files) }, null, 2)}\n`,
    holdsPrivate(memories),
  );
  return result;
}

function inTheWay(message: string): LoreError {
  return new LoreError('already_exists', message, { hint: 'Nothing was written. Name another place.' });
}

function readManifest(folder: string, pool: string): Map<string, string> {
  const content = contentAt(join(folder, MANIFEST));
  if (content === undefined) return new Map();
  const manifest = jsonLines(content.replace(/[\r\n]/g, '')).rows[0]?.value;
  if (!isFields(manifest) || manifest.pool !== pool || !isFields(manifest.files))
    throw inTheWay(`${join(folder, MANIFEST)} is not from an export of ${pool}.`);
  const files = Object.entries(manifest.files).filter(
    ([name]) => name === basename(name) && name.endsWith('.md'),
  );
  return new Map(files.map(([name, hash]) => [name, String(hash)]));
}

/** Only letters, digits and spaces, which every file system and a [[link]] take. At four bytes each they still fit. */
function readable(text: string): string {
  const words = text
    .slice(0, 500)
    .normalize()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim();
  const characters = Array.from(words);
  if (characters.length <= NAME_CHARACTERS) return words;
  return characters.slice(0, NAME_CHARACTERS).join('').replace(/ \S*$/, '');
}

/** The end of its id keeps a name apart from all others, in any letter case, and the same in each export. */
function namesOf(memories: ExportedMemory[]): Map<string, string> {
  const taken = new Set<string>();
  return new Map(
    memories.map(({ id, title, text, source }) => {
      // A title from a document is that of a whole section.
      const words = readable(source?.path === undefined ? (title ?? text) : text) || 'Memory';
      const end = taken.has(id.slice(-8)) ? id : id.slice(-8);
      taken.add(end);
      return [id, `${words} (${end})`];
    }),
  );
}

function indexOf(pool: string, memories: ExportedMemory[], names: Map<string, string>): string {
  const groups = new Map<string, string[]>();
  for (const { id, kind, status, rejected, visibility } of memories) {
    const group = [
      rejected ? 'rejected' : kind,
      status !== 'active' && 'history',
      visibility === 'private' && 'private',
    ]
      .filter(Boolean)
      .join(', ');
    const link = `- [[${names.get(id)}]]`;
    if (!groups.get(group)?.push(link)) groups.set(group, [link]);
  }
  const sections = [...groups]
    .sort(([one], [other]) => one.localeCompare(other, 'en'))
    .map(([group, links]) => `## ${group}\n\n${links.join('\n')}\n`);
  return [`---\n${MARK}: ${INDEX_MARK}\n---\n`, `# ${pool}\n`, ...sections].join('\n');
}
