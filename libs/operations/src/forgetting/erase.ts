// The one way that memories lose their text. The transaction holds the pool's lock.
import { isAnyOf, type Db, type Signature } from '@lorepool/store';
import { sql } from 'kysely';
import { clearImportState } from './import-state';
import { markOf } from './marks';
import { clearProposals } from './proposals';
import { clearQueuedWork } from './queued-work';
import { allIdsOf, idsOf, type Selection } from './selection';

const ERASED_TEXT = '[erased]';

/** Each has a `memory_id`, and says nothing once that memory is gone. */
const DEPENDENT_TABLES = [
  'passage',
  'excerpt',
  'excerptVector',
  'governedPath',
  'mention',
  'relation',
  'feedback',
  'recall',
  'given',
  'privateCheck',
  'importedMemory',
  'commitLink',
  'commitVersion',
] as const;

export async function erase(trx: Db, by: Signature, selection: Selection): Promise<void> {
  const ids = allIdsOf(selection);
  await clearQueuedWork(trx, selection);
  await clearProposals(trx, by, selection);
  await trx
    .deleteFrom('codeIndex')
    .where(isAnyOf('id', await findOrphanedIndexes(trx, selection)))
    .execute();
  await clearReasons(trx, ids);
  await deleteConflicts(trx, selection.poolId, ids);
  await closeGapsInHistory(trx, ids);

  // Before their vectors and terms: a pass that is making those again holds the row, and so has ended by then.
  await blank(trx, selection);
  for (const table of DEPENDENT_TABLES) await trx.deleteFrom(table).where(isAnyOf('memoryId', ids)).execute();
  await trx.updateTable('memory').set({ publishedAs: null }).where(isAnyOf('publishedAs', ids)).execute();
  await trx
    .updateTable('capture')
    .set({ memoryId: null, made: false })
    .where(isAnyOf('memoryId', ids))
    .execute();
  await clearImportState(trx, selection);
}

/** The code indexes that nothing else would admit. */
export async function findOrphanedIndexes(db: Db, selection: Selection): Promise<string[]> {
  const hashes = [...selection.entries, ...selection.followers].map(({ textHash }) => textHash);
  const indexes = await db
    .selectFrom('codeIndex')
    .select('id')
    .where('poolId', '=', selection.poolId)
    .where(isAnyOf('admissionHash', hashes))
    .where(
      sql<boolean>`not exists (
        select from memory where memory.pool_id = code_index.pool_id and text_hash = admission_hash
          and kind = 'repository' and published_as is null and status <> 'discarded'
          and not ${isAnyOf('memory.id', allIdsOf(selection))})`,
    )
    .execute();
  return idsOf(indexes);
}

async function blank(trx: Db, selection: Selection): Promise<void> {
  await sql`
    update memory set status = 'erased', text = ${ERASED_TEXT}, kind = 'note', title = null, tags = '{}', key = null,
      scope = null, source = null, paths = '{}', front_matter = null, rejected = false, as_of = created_at,
      published_as = null, checked = true,
      text_hash = case when ${isAnyOf('id', idsOf(selection.entries))} then ${markOf(sql`text_hash`)} else id end
    where ${isAnyOf('id', allIdsOf(selection))}`.execute(trx);
}

/** A command gives one reason for all that it changes, so a successor has its predecessor's too. */
async function clearReasons(trx: Db, ids: string[]): Promise<void> {
  await sql`
    update status_change set reason = null where reason is not null and (${isAnyOf('memoryId', ids)}
      or (accept_order, reason) in (select accept_order, reason from status_change where ${isAnyOf('memoryId', ids)}))`.execute(
    trx,
  );
}

/** An explanation quotes both sides, and a dismissal's reason is handed down to their successors' conflicts. */
async function deleteConflicts(trx: Db, poolId: string, ids: string[]): Promise<void> {
  const deleted = await trx
    .deleteFrom('conflict')
    .where((is) => is.or([isAnyOf('aId', ids), isAnyOf('bId', ids)]))
    .returning(['id', 'statusReason'])
    .execute();
  if (deleted.length === 0) return;
  const reasons = deleted.flatMap(({ statusReason }) => statusReason ?? []);
  await sql`
    with recursive heir (id) as (
      select successor_id from succession where ${isAnyOf('predecessorId', ids)}
      union select successor_id from succession join heir on heir.id = predecessor_id)
    update conflict set status_reason = null
    where ${isAnyOf('statusReason', reasons)} and (a_id in (select id from heir) or b_id in (select id from heir))`.execute(
    trx,
  );

  await sql`
    update webhook_call set conflict_ids = array(select id from unnest(conflict_ids) id where not ${isAnyOf('id', idsOf(deleted))})
    where pool_id = ${poolId}`.execute(trx);
  await sql`delete from webhook_call where pool_id = ${poolId} and conflict_ids = '{}' and proposal_ids = '{}'`.execute(
    trx,
  );
}

/** What came before an erased version is linked to what came after it. */
async function closeGapsInHistory(trx: Db, ids: string[]): Promise<void> {
  await sql`
    with recursive reach (successor_id, predecessor_id) as (
      select successor_id, predecessor_id from succession
      where ${isAnyOf('predecessorId', ids)} and not ${isAnyOf('successorId', ids)}
      union
      select reach.successor_id, earlier.predecessor_id from reach
      join succession earlier on earlier.successor_id = reach.predecessor_id
      where ${isAnyOf('reach.predecessorId', ids)})
    insert into succession (successor_id, predecessor_id)
    select * from reach where successor_id <> predecessor_id and not ${isAnyOf('predecessorId', ids)}
    on conflict do nothing`.execute(trx);
  await trx
    .deleteFrom('succession')
    .where((is) => is.or([isAnyOf('successorId', ids), isAnyOf('predecessorId', ids)]))
    .execute();
}
