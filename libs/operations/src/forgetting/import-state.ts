// What imports keep of a memory: its line, its file, and the steps that made or changed it.
import { LoreError, MEMORY_STATUSES } from '@lorepool/contract';
import { isAnyOf, type Db, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import { erasedAmong } from './marks';
import { refuseCommands } from './queued-work';
import { allIdsOf, hashesIn, isShared, reachOf, type Selection } from './selection';

/** Once the memories are blank. */
export async function clearImportState(trx: Db, selection: Selection): Promise<void> {
  const touched = [...(await deleteItems(trx, selection)), ...(await unlinkSteps(trx, selection))];
  const running = await trx
    .selectFrom('importBatch')
    .select('commandId')
    .where(isAnyOf('id', [...new Set(touched)]))
    .where('status', '=', 'running')
    .execute();
  await refuseCommands(
    trx,
    running.flatMap(({ commandId }) => commandId ?? []),
  );
  await deleteLines(trx, selection);
}

/** A batch is planned without the pool's lock, so an erasure may have come between its plan and its start. */
export async function requireNothingErased(
  trx: Db,
  { id, poolId, authorId, route }: Row<'importBatch'>,
): Promise<void> {
  const erased = trx
    .selectFrom('memory')
    .select('id')
    .where((is) => is.and({ poolId, status: 'erased' }));
  if ((await erased.limit(1).executeTakeFirst()) === undefined) return;
  const steps = await trx
    .selectFrom('importStep')
    .select(['item', 'targetId', 'originalId'])
    .where('batchId', '=', id)
    .execute();
  const named = steps.flatMap(({ targetId, originalId }) => [targetId ?? [], originalId ?? []].flat());
  const texts = await erasedAmong(
    trx,
    { poolId, personId: authorId, route },
    steps.flatMap(({ item }) => hashesIn(item)),
  );
  if (texts.size === 0 && (await erased.where(isAnyOf('id', named)).executeTakeFirst()) === undefined) return;
  throw new LoreError('not_current', 'One of its memories was erased while this batch was being planned.', {
    hint: 'Nothing was changed. Start it again.',
  });
}

/** The steps that are still to become drafts, or never will. Returns their batches. */
async function deleteItems(trx: Db, selection: Selection): Promise<string[]> {
  const waiting = await trx
    .selectFrom('importStep')
    .innerJoin('importBatch', 'importBatch.id', 'batchId')
    .select(['batchId', 'position', 'item', 'route', 'authorId as personId'])
    .where('poolId', '=', selection.poolId)
    .where('item', 'is not', null)
    .execute();
  const reaches = reachOf(selection);
  const steps = waiting.filter((step) => hashesIn(step.item).some((hash) => reaches(hash, step)));
  const batchIds = steps.map(({ batchId }) => batchId);
  await sql`
    delete from import_step where (batch_id, position) in (
      select * from unnest(${batchIds}::text[], ${steps.map(({ position }) => position)}::integer[]))`.execute(
    trx,
  );
  return batchIds;
}

/** A step keeps whichever of its two memories stays, so that its batch can still be undone. Returns their batches. */
async function unlinkSteps(trx: Db, selection: Selection): Promise<string[]> {
  const ids = allIdsOf(selection);
  const [draft, target, original] = ['draftId', 'targetId', 'originalId'].map((column) =>
    isAnyOf(column, ids),
  );
  const { rows } = await sql<{ batchId: string }>`
    update import_step set
      draft_id = case when ${draft} then null else draft_id end,
      home = case when ${draft} then null else home end,
      target_id = case when ${target} then null else target_id end,
      former_home = case when ${target} then null else former_home end,
      action = case when ${target} and action = 'supersede' then 'add' else action end,
      original_id = case when ${original} then null else original_id end
    where batch_id in (select id from import_batch where pool_id = ${selection.poolId})
      and (${draft} or ${target} or ${original})
    returning batch_id`.execute(trx);
  const batchIds = [...new Set(rows.map(({ batchId }) => batchId))];
  await sql`
    delete from import_step
    where ${isAnyOf('batchId', batchIds)} and num_nonnulls(draft_id, target_id, original_id, item) = 0`.execute(
    trx,
  );
  return batchIds;
}

/** A file's name goes with the last of its lines. */
async function deleteLines(trx: Db, { poolId, entries }: Selection): Promise<void> {
  const column = <Value>(valueOf: (entry: Selection['entries'][number]) => Value): Value[] =>
    entries.map(valueOf);
  const { rows: files } = await sql<{ sourceId: string; path: string }>`
    delete from import_line line using import_batch batch, unnest(
      ${column(({ textHash }) => textHash)}::text[], ${column(({ authorId }) => authorId)}::text[], ${column(isShared)}::boolean[]
    ) erased (text_hash, author_id, was_shared)
    where batch.id = line.batch_id and batch.pool_id = ${poolId} and line.text_hash = erased.text_hash
      and (batch.author_id = erased.author_id or (was_shared and batch.route <> 'private'))
      and not exists (
        select from memory where memory.pool_id = ${poolId} and memory.text_hash = line.text_hash
          and ${isAnyOf('memory.status', MEMORY_STATUSES)} and case when batch.route = 'private'
            then memory.visibility = 'private' and memory.author_id = batch.author_id else memory.visibility = 'shared' end)
    returning batch.source_id, line.path`.execute(trx);
  if (files.length === 0) return;
  await sql`
    with emptied as (
      select distinct * from unnest(${files.map(({ sourceId }) => sourceId)}::text[], ${files.map(({ path }) => path)}::text[])
        touched (source_id, path)
      where not exists (
        select from import_batch batch join import_line line on line.batch_id = batch.id
        where batch.source_id = touched.source_id and line.path = touched.path))
    delete from import_file where (source_id, path) in (select * from emptied)`.execute(trx);
}
