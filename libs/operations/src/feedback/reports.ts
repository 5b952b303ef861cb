// A report is a verdict of wrong or outdated. Its status follows its memory's, so undoing a retirement reopens it.
import type { Feedback } from '@lorepool/contract';
import { recordAudit, type Filter, type Row, type Tables } from '@lorepool/store';
import { sql, type SelectQueryBuilder } from 'kysely';
import type { Reader } from '../call';

type Reports = SelectQueryBuilder<Tables, 'feedback' | 'memory', object>;

/** On `feedback` joined with `memory`. */
export const IS_OPEN: Filter = sql`(feedback.dismissed_by is null and memory.status = 'active')`;

export function statusOf(
  { dismissedBy }: Pick<Row<'feedback'>, 'dismissedBy'>,
  memory: Pick<Row<'memory'>, 'status'>,
): Feedback['status'] {
  if (dismissedBy !== null) return 'dismissed';
  return memory.status === 'active' ? 'open' : 'retired';
}

export function readableReports({ db, access }: Reader): Reports {
  return db
    .selectFrom('feedback')
    .innerJoin('memory', 'memory.id', 'feedback.memoryId')
    .where(sql<boolean>`feedback.verdict <> 'useful'`)
    .where(access.filter('inspect', 'Memory', 'memory'));
}

export async function countReports(reports: Reports): Promise<number> {
  return (await reports.select(sql<number>`count(*)`.as('count')).executeTakeFirstOrThrow()).count;
}

export function auditFeedback(
  { db, access }: Reader,
  action: string,
  memory: Row<'memory'>,
  { verdict }: Pick<Row<'feedback'>, 'verdict'>,
): Promise<void> {
  return recordAudit(db, access.signature, {
    action,
    area: memory.visibility,
    poolId: memory.poolId,
    targetId: memory.id,
    details: { verdict },
  });
}
