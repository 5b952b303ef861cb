// Which memories are about a file or folder.
import { LIMITS } from '@lorepool/contract/light';
import { insertion, type Row, type Write } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import { normalPath, pathsIn } from './paths';

type Governed = Omit<Row<'governedPath'>, 'memoryId'>;

/** An agent file governs its folder. At the root that is everything, which would say nothing. */
const AGENT_FILE = /\/(?:AGENTS|CLAUDE|GEMINI)\.md$/i;
const ABSOLUTE = /^(?:[/\\~]|[a-z]:)/i;
const GLOB_PART = /\*\*\/|\*+|\?|\{[^{}]*\}|[^\p{L}\p{N}]/gu;
/** Postgres refuses a pattern that is too complex, and one such row would fail every search by path. */
const LONGEST_GLOB = 200;
const MOST_FOLDERS = 40;
const MOST_CITED = 200;

export function pathWrite(memory: Pick<Row<'memory'>, 'id' | 'text' | 'kind' | 'paths' | 'source'>): Write {
  const source = normalPath(memory.source?.path ?? '');
  const rows = [
    // As in .gitignore, a bare name stands for itself at any depth. A commit's files are no such names.
    ...memory.paths.map((path) => governed(path, memory.kind === 'commit' || /[/\\]./.test(path))),
    governed(source.replace(AGENT_FILE, ''), true),
    ...pathsIn(memory.text)
      .slice(0, MOST_CITED)
      .map((path) => governed(path, false)),
  ].flatMap((row) => (row.path === '' ? [] : { ...row, memoryId: memory.id }));
  return insertion('governedPath', rows);
}

/** What a memory governs only by standing in an agent file, as `paths` say it. */
export function pathsOfAgentFile(source: Row<'memory'>['source']): string[] {
  const path = normalPath(source?.path ?? '');
  // One in a tool's own folder, such as `.claude`, holds everywhere.
  const isForAll = ABSOLUTE.test(source?.path ?? '') || /(?:^|\/)\./.test(path);
  return AGENT_FILE.test(path) && !isForAll ? [path.replace(AGENT_FILE, '/**')] : [];
}

function governed(written: string, fromRoot: boolean): Governed {
  const path = normalPath(written);
  const isGlob =
    /[*?{]/.test(path) && path.length <= LONGEST_GLOB && path.split('*').length - 1 <= LIMITS.globStars;
  return { path, fromRoot, pattern: isGlob ? `^${patternOf(path)}$` : null };
}

function patternOf(glob: string): string {
  return glob.replace(GLOB_PART, (part) => {
    if (part.startsWith('{') && part.length > 1)
      return `(${part.slice(1, -1).split(',').map(patternOf).join('|')})`;
    if (part.startsWith('**')) return part.endsWith('/') ? '(.*/)?' : '.*';
    if (part.startsWith('*')) return '[^/]*';
    if (part === '?') return '[^/]';
    return /[!-~]/.test(part) ? `\\${part}` : part;
  });
}

/**
 * The memories that govern one of the paths, a folder above it or something in it, as rows of `memory_id` and
 * `depth`: the number of parts in the longest path by which it does.
 */
export function governors(paths: string[]): RawBuilder<unknown> {
  const asked = paths.map((path) => ({
    parts: normalPath(path).split('/').slice(-MOST_FOLDERS),
    // Where in it the repository starts is not known.
    isAbsolute: ABSOLUTE.test(path),
  }));
  const heads = (parts: string[]): string[] => parts.map((_, end) => parts.slice(0, end + 1).join('/'));
  const tails = (parts: string[]): string[][] => parts.map((_, start) => parts.slice(start));
  const runs = (parts: string[]): string[] => tails(parts).flatMap(heads);
  const anywhere = asked.flatMap(({ parts }) => runs(parts));
  const fromRoot = asked.flatMap(({ parts, isAbsolute }) => (isAbsolute ? runs : heads)(parts));
  const whole = asked
    .flatMap(({ parts, isAbsolute }) => (isAbsolute ? tails(parts) : [parts]))
    .map((parts) => parts.join('/'));
  return sql`(
    select memory_id, max(cardinality(string_to_array(path, '/'))) as depth
    from governed_path, lateral (
      select case when from_root then ${fromRoot}::text[] else ${anywhere}::text[] end as candidates) asked
    where path = any(candidates)
      or (pattern is not null and exists (select from unnest(candidates) candidate where candidate ~ pattern))
      or path ^@ any(${whole.map((folder) => `${folder}/`)}::text[])
    group by memory_id)`;
}
