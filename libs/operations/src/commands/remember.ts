import { commitAsHistory, findKeyHolder } from '@lorepool/memories';
import { routeOfRemember } from '@lorepool/policy';
import type { Outcome } from '@lorepool/store';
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

    if (input.expected_id !== undefined) {
      const holder = await findKeyHolder(work.db, change, addition.content.key);
      if (holder?.id !== input.expected_id) {
        throw notCurrent(holder ? `The key is now held by ${holder.id}.` : 'No active memory has this key.');
      }
    }
    const [replaced] = change.targets;
    if (replaced && replaced.affirmedOrder > change.acceptOrder && change.route !== 'proposed') {
      return commitAsHistory(work.db, change, addition, replaced);
    }
    return carryOut(work, change);
  },
};
