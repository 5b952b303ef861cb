import { isTest, languageOf } from '@lorepool/code';
import type { RemovedFile } from '@lorepool/contract';
import { isAnyOf, type Db } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import { lastPart, type Analysed } from './analyse';

type Seen = Pick<Analysed, 'path' | 'changedAt' | 'versions' | 'knowsSymbols'>;

/** One parameter, however many rows. */
const rowsOf = (rows: object[]): RawBuilder<unknown> =>
  sql`jsonb_to_recordset(${JSON.stringify(rows)}::text::jsonb)`;

export async function saveFiles(
  trx: Db,
  indexId: string,
  files: Analysed[],
  removed: RemovedFile[],
): Promise<void> {
  const paths = [...files, ...removed].map(({ path }) => path);
  if (paths.length === 0) return;
  await trx.deleteFrom('codeFile').where('indexId', '=', indexId).where(isAnyOf('path', paths)).execute();
  if (files.length > 0) await insertFiles(trx, indexId, files);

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

/** Only at the end of a run: a file that was renamed may come in a later batch than its removal. */
export async function deleteUnusedVectors(trx: Db, indexId: string): Promise<void> {
  await sql`
    delete from code_vector where index_id = ${indexId} and hash in (
      select hash from code_vector where index_id = ${indexId} except select hash from code_chunk where index_id = ${indexId})`.execute(
    trx,
  );
}

async function insertFiles(trx: Db, indexId: string, files: Analysed[]): Promise<void> {
  await trx
    .insertInto('codeFile')
    .values(
      files.map(({ path, hash }) => ({
        indexId,
        path,
        hash,
        language: languageOf(path),
        isTest: isTest(path),
      })),
    )
    .execute();
  await sql`
    with chunk as (
      insert into code_chunk (index_id, path, first_line, last_line, symbol, defines, name_terms, text, hash, terms, length)
      select ${indexId}, * from ${rowsOf(files.flatMap(({ chunks }) => chunks))} as (
        path text, "firstLine" int, "lastLine" int, symbol text, defines text[], "nameTerms" text[],
        text text, hash text, terms jsonb, length int)
      returning index_id, hash)
    insert into code_vector (index_id, hash) select * from chunk on conflict do nothing`.execute(trx);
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
