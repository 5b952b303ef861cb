// The state of a source, which moves only when a batch commits.
import { linkPairs } from '@lorepool/memories';
import { isAnyOf, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { BatchRow } from './batches';
import { groupBy, identityOf, loadLiveLines, loadTwins, onShelf } from './shelf';
import type { StepRow } from './steps';

export async function saveHomes(
  trx: Db,
  steps: StepRow[],
  results: Map<StepRow, string>,
  retiredIds: string[],
): Promise<void> {
  const retired = new Set(retiredIds);
  const homes = steps.flatMap((step) => {
    const { home, draftId, targetId } = step;
    const id = draftId ?? targetId ?? '';
    if (home === null || (draftId !== null && results.get(step) !== draftId)) return [];
    return { ...home, id, isNew: draftId !== null, isRetired: retired.has(id) };
  });
  const given = (rows: object[]): unknown => sql`jsonb_to_recordset(${JSON.stringify(rows)}) as home (
    id text, "sourceId" text, path text, details text, source jsonb, "asOf" timestamptz, "frontMatter" jsonb, "isRetired" boolean)`;
  await sql`
    insert into imported_memory (memory_id, source_id, path, details, retired_seq)
    select id, "sourceId", path, details, case when "isRetired" then (select seq from memory where id = home.id) end
    from ${given(homes.map((home) => ({ ...home, source: null, frontMatter: null })))}
    on conflict (memory_id) do update set source_id = excluded.source_id, path = excluded.path, details = excluded.details`.execute(
    trx,
  );
  // Under another path, it is indexed again in the background.
  await sql`
    update memory set source = home.source, as_of = coalesce("asOf", as_of), front_matter = "frontMatter",
      indexed_as = case when memory.source - 'line' = home.source - 'line' then indexed_as else '' end
    from ${given(homes.filter(({ isNew }) => !isNew))} where memory.id = home.id`.execute(trx);
}

/** On the table `import_file`: the versions that a batch's files replace. */
const replacedBy = (batchId: string): unknown =>
  sql`(batch_id, path) in (select replaces, path from import_file where batch_id = ${batchId})`;

export async function advanceSource(trx: Db, { id, sourceId }: BatchRow): Promise<void> {
  await sql`update import_file set live = false where source_id = ${sourceId} and live
    and path = any(array(select path from import_file where batch_id = ${id}))`.execute(trx);
  await sql`update import_file set live = true where batch_id = ${id}`.execute(trx);
}

export async function rewindSource(trx: Db, undoneId: string): Promise<void> {
  await sql`update import_file set live = false where batch_id = ${undoneId}`.execute(trx);
  await sql`update import_file set live = true where ${replacedBy(undoneId)}`.execute(trx);
  await trx.updateTable('importBatch').set({ status: 'undone' }).where('id', '=', undoneId).execute();
}

/** Links what a file has as superseded to its successor, whichever of the two this batch brought. */
export async function linkHistory(trx: Db, batch: BatchRow): Promise<void> {
  const ofSource = sql`batch_id = any(array(select id from import_batch where source_id = ${batch.sourceId} and status <> 'undone'))`;
  const past = await loadLiveLines(trx, batch.shelf, sql`${ofSource} and successor is not null`);
  const paths = [...new Set(past.flatMap(({ successor }) => successor?.path ?? []))];
  const heirs = await loadLiveLines(trx, batch.shelf, sql`${ofSource} and ${isAnyOf('path', paths)}`);
  const inFile = groupBy(heirs, ({ path }) => path);
  const onLine = groupBy(heirs, ({ path, line }) => `${path}:${line}`);
  const pairs = past.flatMap((line) => {
    const { path = '', line: number } = line.successor ?? {};
    const [heir] = (number === undefined ? inFile.get(path) : onLine.get(`${path}:${number}`)) ?? [];
    return heir && [line.batchId, heir.batchId].includes(batch.id) ? [[line, heir] as const] : [];
  });
  const twins = await loadTwins(trx, onShelf(batch), pairs.flat());
  await linkPairs(
    trx,
    pairs.flatMap((pair) => {
      const [old, heir] = pair.map((line) => twins.get(identityOf(line)));
      const isHistory = old?.status === 'superseded' && old.imported?.retiredSeq === old.seq;
      return isHistory && heir && heir !== old ? { successorId: heir.id, predecessorId: old.id } : [];
    }),
  );
}
