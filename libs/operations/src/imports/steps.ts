import type { ImportCounts } from '@lorepool/contract';
import type { Db, Row } from '@lorepool/store';
import { sql } from 'kysely';
import { NO_COUNTS } from './batches';
import type { Known } from './shelf';

export type StepRow = Row<'importStep'>;
export type Step = Pick<StepRow, 'action' | 'status'> &
  Partial<Pick<StepRow, 'item' | 'originalId' | 'home' | 'formerHome'>> & { target?: Known };

/** What an approver should read first comes first. */
const ORDER = ['retired', 'changed', 'restored', 'added', 'history', 'moved'];

export function countedAs({ action, status }: Step): keyof ImportCounts {
  if (action === 'add') return status === 'active' ? 'added' : 'history';
  if (action === 'invalidate') return status === 'invalid' ? 'retired' : 'history';
  return ({ supersede: 'changed', reactivate: 'restored', move: 'moved' } as const)[action];
}

export function countsOf(steps: Step[]): ImportCounts {
  const counts = { ...NO_COUNTS };
  for (const step of steps) counts[countedAs(step)] += 1;
  return counts;
}

export function inReadingOrder(steps: Step[]): Step[] {
  return steps.toSorted((one, other) => ORDER.indexOf(countedAs(one)) - ORDER.indexOf(countedAs(other)));
}

const STEPS_A_QUERY = 500;

export async function saveSteps(db: Db, batchId: string, steps: Step[]): Promise<void> {
  const rows = inReadingOrder(steps).map(({ target, originalId, formerHome, ...step }, position) => ({
    ...step,
    batch_id: batchId,
    position,
    original_id: originalId,
    former_home: formerHome,
    target_id: target?.id,
    target_status: target?.status,
    target_seq: target?.seq,
  }));
  for (let at = 0; at < rows.length; at += STEPS_A_QUERY) {
    const part = JSON.stringify(rows.slice(at, at + STEPS_A_QUERY));
    await sql`insert into import_step select * from jsonb_populate_recordset(null::import_step, ${part})
      on conflict do nothing`.execute(db);
  }
}

export function loadSteps(db: Db, batchId: string): Promise<StepRow[]> {
  return db.selectFrom('importStep').selectAll().where('batchId', '=', batchId).orderBy('position').execute();
}
