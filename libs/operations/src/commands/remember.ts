import { commitAsHistory } from '@lorepool/memories';
import { routeOfRemember } from '@lorepool/policy';
import { textHashOf, type Outcome } from '@lorepool/store';
import { findPool } from '../lookups';
import type { Acceptance, Command } from '../pipeline/command';
import { carryOut, contentFrom, notCurrent, routed, withKeyHolder } from './carry-out';

export const remember: Command<'remember'> = {
  async accept(reader, input): Promise<Acceptance> {
    const { id: poolId } = await findPool(reader, input.pool);
    return { poolId, route: routeOfRemember(reader.access, poolId, input.private === true) };
  },

  async apply(work, input): Promise<Outcome> {
    const route = routeOfRemember(work.access, work.pool.id, input.private === true);
    const addition = { content: contentFrom(work, input), passages: work.passages };
    const change = await withKeyHolder(work, routed(work, route, { action: 'add', targets: [], addition }));

    const [holder] = change.targets;
    if (input.expected_id !== undefined && input.expected_id !== holder?.id) {
      throw notCurrent(holder ? `The key is now held by ${holder.id}.` : 'No active memory has this key.');
    }
    if (holder && holder.acceptOrder > change.acceptOrder) {
      if (holder.textHash === textHashOf(input.text)) return { status: 'duplicate', memoryId: holder.id };
      if (change.route !== 'proposed') return commitAsHistory(work.db, change, addition, holder);
    }
    return carryOut(work, change);
  },
};
