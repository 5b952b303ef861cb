import type { RemovedFile } from '@lorepool/contract';
import { isAnyOf, type Db } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import type { Reader } from '../call';
import { lastPart, type Analysed } from './analyse';
import { searchableIndexes } from './indexes';

/** Thousands of files may begin with one licence. */
const MOST_TWINS = 20;

type Seen = Pick<Analysed, 'path' | 'changedAt' | 'versions' | 'knowsSymbols'>;

/** One parameter, however many rows. */
const rowsOf = (rows: object[]): RawBuilder<unknown> =>
  sql`jsonb_to_recordset(${JSON.stringify(rows)}::text::jsonb)`;

export async function saveFiles(
  reader: Reader,
  indexId: string,
  files: Analysed[],
  removed: RemovedFile[],
): Promise<void> {
  const { db: trx } = reader;
  if (files.length + removed.length === 0) return;
  if (files.length > 0) await replaceFiles(reader, indexId, files);
  const paths = removed.map(({ path }) => path);
  await trx.deleteFrom('codeFile').where('indexId', '=', indexId).where(isAnyOf('path', paths)).execute();

  const leftOut = removed.filter((file) => file.still_exists).map(({ path }) => path);
  await trx
    .deleteFrom('codeVersion')
    .where('indexId', '=', indexId)
    .where(isAnyOf('path', leftOut))
    .execute();
  const gone = removed
    .filter((file) => !file.still_exists)
    .map(({ path, changed_at }): Seen => ({
      path,
      changedAt: changed_at,
      versions: new Map(),
      knowsSymbols: true,
    }));
  await recordVersions(trx, indexId, [...files, ...gone]);
}

/** A chunk takes the vector of any like it: from before the change, from a file that was renamed, or from another branch. */
async function replaceFiles(reader: Reader, indexId: string, files: Analysed[]): Promise<void> {
  const { db: trx } = reader;
  await trx
    .insertInto('codeFile')
    .values(files.map(({ path, hash }) => ({ indexId, path, hash })))
    .onConflict((conflict) => conflict.columns(['indexId', 'path']).doUpdateSet({ hash: sql`excluded.hash` }))
    .execute();
  const paths = files.map(({ path }) => path);
  // Each part of one statement sees the tables as they were before it, and so the chunks that it deletes.
  await sql`
    with replaced as (delete from code_chunk where index_id = ${indexId} and ${isAnyOf('path', paths)}),
    chunk as (
      insert into code_chunk (
        index_id, path, language, is_test, first_line, last_line, symbol, defines, name_terms, text, hash, terms, length)
      select ${indexId}, * from ${rowsOf(files.flatMap(({ chunks }) => chunks))} as (
        path text, language text, "isTest" boolean, "firstLine" int, "lastLine" int, symbol text, defines text[],
        "nameTerms" text[], text text, hash text, terms jsonb, length int)
      returning id, hash),
    source as materialized (select id from ${searchableIndexes(reader)} searchable)
    insert into code_vector (chunk_id, index_id, model, embedding)
    select chunk.id, ${indexId}, coalesce(known.model, ''), known.embedding from chunk left join lateral (
      select model, embedding from code_vector
      where chunk_id = any(array(select id from code_chunk where hash = chunk.hash limit ${sql.lit(MOST_TWINS)}))
        and embedding is not null and exists (select from source where id = index_id offset 0)
      limit 1) known on true`.execute(trx);
}

async function recordVersions(trx: Db, indexId: string, files: Seen[]): Promise<void> {
  const latest = await trx
    .selectFrom('codeVersion')
    .distinctOn(['path', 'symbol'])
    .select(['path', 'symbol', 'hash'])
    .where('indexId', '=', indexId)
    .where(
      isAnyOf(
        'path',
        files.map(({ path }) => path),
      ),
    )
    .orderBy('path')
    .orderBy('symbol')
    .orderBy('id', 'desc')
    .execute();
  const known = new Map(files.map(({ path }) => [path, new Map<string, string | null>()]));
  for (const { path, symbol, hash } of latest) known.get(path)?.set(symbol, hash);

  const rows = files.flatMap(({ path, changedAt, versions, knowsSymbols }) => {
    const before = known.get(path) ?? new Map<string, null>();
    const symbols = new Set([...versions.keys(), ...(knowsSymbols ? before.keys() : [])]);
    return [...symbols]
      .filter((symbol) => (versions.get(symbol) ?? null) !== (before.get(symbol) ?? null))
      .map((symbol) => {
        const name = symbol === '' ? lastPart(path, '/') : lastPart(symbol);
        return { path, symbol, name, hash: versions.get(symbol), since: changedAt && new Date(changedAt) };
      });
  });
  await sql`
    insert into code_version (index_id, path, symbol, name, hash, since)
    select ${indexId}, path, symbol, name, hash, least(since, clock_timestamp())
    from ${rowsOf(rows)} as (path text, symbol text, name text, hash text, since timestamptz)`.execute(trx);
}
