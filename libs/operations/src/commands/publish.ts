import { LoreError } from '@lorepool/contract';
import { copyOf, findActiveTwin } from '@lorepool/memories';
import { routeOfPublish } from '@lorepool/policy';
import type { Outcome } from '@lorepool/store';
import { findMemory } from '../lookups';
import type { Acceptance, Command } from '../pipeline/command';
import { carryOut, requireActive, routed, withKeyHolder } from './carry-out';

export const publish: Command<'publish'> = {
  async accept(reader, { id }): Promise<Acceptance> {
    const { poolId, visibility } = await findMemory(reader, id);
    const route = routeOfPublish(reader.access, poolId);
    if (visibility === 'private') return { poolId, route };
    throw new LoreError('already_shared', `${id} is shared already.`, {
      hint: 'publish takes the id of one of your private memories.',
    });
  },

  async apply(work, { id }): Promise<Outcome> {
    const original = await findMemory(work, id);
    const addition = { ...copyOf(original), artifact: work.pool.mode === 'ISOLATED' };
    const route = routeOfPublish(work.access, original.poolId);
    const change = routed(work, route, {
      action: 'add',
      targets: [],
      premises: [original],
      addition,
      originalId: id,
    });

    // Publishing retires the original, so a second call meets a retired memory.
    const copy = original.publishedAs && (await findActiveTwin(work.db, change));
    if (copy && original.status !== 'active') return { status: 'duplicate', memoryId: copy.id };
    requireActive(original);
    return carryOut(work, await withKeyHolder(work, change));
  },
};
