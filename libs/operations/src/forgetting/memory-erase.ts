import { recordAudit } from '@lorepool/store';
import { underPoolLock } from '../administration/under-pool-lock';
import type { Handler } from '../call';
import { countErasure, viewOf } from './counts';
import { erase } from './erase';
import { MAY_REMAIN, resampleStatistics } from './remains';
import { findErasable, selectRelated } from './select-related';
import { isDraft, type Selection } from './selection';

export const memoryErase: Handler<'memory_erase'> = async (call, { id, keep_history, dry_run }) => {
  const { poolId } = await findErasable(call, id);
  const erased = await underPoolLock(call, poolId, async (reader) => {
    const { db, access } = reader;
    const { selection, kept } = await selectRelated(reader, await findErasable(reader, id), keep_history);
    const { counts, ids } = await countErasure(db, viewOf(access), selection);
    if (!dry_run) {
      await erase(db, access.signature, selection);
      for (const event of eventsOf(selection)) await recordAudit(db, access.signature, { ...event, poolId });
    }
    return { counts, ids, kept };
  });
  const statistics = dry_run ? [] : await resampleStatistics(call.db, call.log);
  return { dry_run, ...erased, may_remain: [...MAY_REMAIN, ...statistics] };
};

/** One for each, so that the owners see what was shared and nothing of a private original. */
function eventsOf({ entries, proposalIds }: Selection): Parameters<typeof recordAudit>[2][] {
  return [
    ...proposalIds.map((id) => ({ action: 'proposal_erased', area: 'shared' as const, targetId: id })),
    ...entries
      .filter((entry) => !isDraft(entry))
      .map(({ id, visibility }) => ({ action: 'memory_erased', area: visibility, targetId: id })),
  ];
}
