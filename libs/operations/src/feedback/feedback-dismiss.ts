import type { Row } from '@lorepool/store';
import { underPoolLock } from '../administration/under-pool-lock';
import type { Handler, Reader } from '../call';
import { findMemory, found } from '../lookups';
import { auditFeedback, readableReports, statusOf } from './reports';

export const feedbackDismiss: Handler<'feedback_dismiss'> = async (call, { id, undo }) => {
  // An agent reads no report, and is told why instead of that there is none.
  call.access.require('inspect', 'Memory');
  return underPoolLock(call, (await findReport(call, id)).poolId, async (reader) => {
    const { db, access } = reader;
    const report = await findReport(reader, id);
    const memory = await findMemory(reader, report.memoryId);
    access.require('dismiss', 'Memory', memory);
    const status = statusOf(report, memory);
    if (status !== (undo ? 'dismissed' : 'open')) return { id, status };

    const dismissedBy = undo ? null : access.actor.id;
    await db.updateTable('feedback').set({ dismissedBy, untoldTo: null }).where('id', '=', id).execute();
    await auditFeedback(reader, undo ? 'feedback_reopened' : 'feedback_dismissed', memory, report);
    return { id, status: statusOf({ dismissedBy }, memory) };
  });
};

async function findReport(reader: Reader, id: string): Promise<Row<'feedback'> & { poolId: string }> {
  const query = readableReports(reader).selectAll('feedback').select('poolId').where('feedback.id', '=', id);
  return found(await query.executeTakeFirst(), 'feedback');
}
