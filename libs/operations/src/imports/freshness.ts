import type { Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { BatchRow } from './batches';
import { loadById } from './shelf';
import { loadSteps } from './steps';

/** Whether the memories and the files that a batch was planned on are still as they were. */
export async function isFresh(db: Db, batch: BatchRow): Promise<boolean> {
  const steps = await loadSteps(db, batch.id);
  const known = await loadById(
    db,
    steps.flatMap(({ targetId, originalId }) => [targetId, originalId]),
  );
  const holds = steps.every(({ action, targetId, targetStatus, targetSeq, originalId }) => {
    if (batch.kind === 'publish' && originalId !== null && known.get(originalId)?.status !== 'active')
      return false;
    const target = known.get(targetId);
    if (targetId === null || action === 'move') return true;
    const isPinned = action !== 'reactivate' && target?.imported?.byHand === true;
    return target?.status === targetStatus && target.seq === targetSeq && !isPinned;
  });
  if (!holds) return false;
  if (batch.kind === 'undo') return isUndoable(db, batch.subjectId ?? '');

  const { rows } = await sql`
    select from import_file own where batch_id = ${batch.id} and replaces is distinct from (
      select batch_id from import_file where source_id = own.source_id and path = own.path and live)
    limit 1`.execute(db);
  return rows.length === 0;
}

/** Not once a later batch has changed one of its files. */
export async function isUndoable(db: Db, id: string): Promise<boolean> {
  const { rows } = await sql`
    select from import_batch where id = ${id} and status = 'stored'
      and not exists (select from import_file where batch_id = ${id} and not live)`.execute(db);
  return rows.length > 0;
}
