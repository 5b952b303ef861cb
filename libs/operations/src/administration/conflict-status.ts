import { LoreError, type Output } from '@lorepool/contract';
import { dismissedInLineOf } from '@lorepool/memories';
import { maskSecrets } from '@lorepool/secrets';
import { isAnyOf, now, recordAudit } from '@lorepool/store';
import type { Call, Handler } from '../call';
import { findConflict } from '../lookups';
import { underPoolLock } from './under-pool-lock';

export const conflictDismiss: Handler<'conflict_dismiss'> = (call, input) => move(call, input, 'dismissed');
export const conflictReopen: Handler<'conflict_reopen'> = (call, input) => move(call, input, 'open');

async function move(
  call: Call,
  input: { id: string; reason?: string },
  wanted: 'dismissed' | 'open',
): Promise<Output<'conflict_dismiss'>> {
  const { id, poolId } = await findConflict(call, input.id);
  const { value: statusReason, masked } = await maskSecrets(input.reason ?? null);

  return underPoolLock(call, poolId, async (reader) => {
    const { db, access } = reader;
    const conflict = await findConflict(reader, id);
    access.require('dismiss', 'Conflict', conflict);
    if (conflict.status === wanted) return { id, status: wanted, masked };
    if (conflict.status === 'resolved') {
      throw new LoreError('conflict_closed', 'This conflict is resolved: one of its sides is retired.', {
        hint: 'It opens again if fact_reactivate brings that side back.',
      });
    }

    const sides = await db
      .selectFrom('memory')
      .select('status')
      .where(isAnyOf('id', [conflict.aId, conflict.bId]))
      .execute();
    const status = sides.every((side) => side.status === 'active') ? wanted : 'resolved';
    await db
      .updateTable('conflict')
      .set({ status, statusReason, closedAt: status === 'open' ? null : now })
      .where('id', '=', id)
      .execute();
    // The latest decision wins: a further successor must not inherit the dismissal that this one undoes.
    if (wanted === 'open') {
      await db
        .updateTable('conflict')
        .set({ clashHashes: [] })
        .where(dismissedInLineOf(conflict.aId, conflict.bId))
        .execute();
    }
    await recordAudit(db, access.signature, {
      action: wanted === 'open' ? 'conflict_reopened' : 'conflict_dismissed',
      area: conflict.privateTo === null ? 'shared' : 'private',
      poolId,
      targetId: id,
    });
    return { id, status, masked };
  });
}
