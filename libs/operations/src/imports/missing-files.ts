// Files of a source that are no longer on the importer's disk, outside the paths that were given.
import { counted } from '@lorepool/report';
import { isAnyOf, type Db, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import type { BatchRow } from './batches';
import { groupBy, identityOf, loadLiveLines } from './shelf';

/** The share of a file's lines that must turn up in others, as git has it. */
const RENAMED_FROM = 0.5;
const MOST_NAMED = 3;

/** Those whose lines the batch's files have taken over, each with the batch of its last version. */
export async function findRenamed(
  db: Db,
  { sourceId, shelf }: BatchRow,
  missing: string[],
  said: Row<'importLine'>[],
): Promise<Map<string, string>> {
  if (missing.length === 0 || said.length === 0) return new Map();
  const linesIn = (paths: string[]): ReturnType<typeof loadLiveLines> =>
    loadLiveLines(db, shelf, sql`source_id = ${sourceId} and ${isAnyOf('path', paths)}`);
  const placeOf = (line: Row<'importLine'>): string => `${line.path} ${identityOf(line)}`;
  // What a file has always said, or an export repeats, it has not taken over.
  const had = new Set((await linesIn([...new Set(said.map(({ path }) => path))])).map(placeOf));
  const identities = new Set(
    said.filter((line) => !line.item?.exported && !had.has(placeOf(line))).map(identityOf),
  );
  const lines = await linesIn(missing);
  return new Map(
    [...groupBy(lines, ({ path }) => path)].flatMap(([path, own]) => {
      const kept = own.filter((line) => identities.has(identityOf(line)));
      return kept[0] && kept.length >= RENAMED_FROM * own.length ? [[path, kept[0].batchId] as const] : [];
    }),
  );
}

/** They are left alone, as a file may be someone else's that was never committed. */
export async function missingNotices(db: Db, { sourceId }: BatchRow, missing: string[]): Promise<string[]> {
  if (missing.length === 0) return [];
  const { rows } = await sql<{ path: string }>`
    select distinct path from imported_memory where source_id = ${sourceId} and ${isAnyOf('path', missing)}
      and (select status from memory where id = memory_id) = 'active' order by path`.execute(db);
  if (rows.length === 0) return [];
  const named = rows.slice(0, MOST_NAMED).map(({ path }) => path);
  return [
    `The pool has memories of ${counted(rows.length, 'other file')} no longer here: ${named.join(', ')}` +
      `${rows.length > named.length ? ' and more' : ''}. To retire them, import those paths with --prune.`,
  ];
}
