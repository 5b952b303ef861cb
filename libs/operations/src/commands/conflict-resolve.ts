import { LoreError } from '@lorepool/contract';
import type { MemoryRow } from '@lorepool/memories';
import { routeOfChange, strictest } from '@lorepool/policy';
import type { Outcome, Route } from '@lorepool/store';
import type { Reader } from '../call';
import { findConflict, findMemory } from '../lookups';
import type { Acceptance, Command, Stored } from '../pipeline/command';
import { carryOut, contentFrom, routed } from './carry-out';

interface Resolution {
  /** The earlier side, then the later. */
  sides: [MemoryRow, MemoryRow];
  targets: MemoryRow[];
  route: Route;
}

export const conflictResolve: Command<'conflict_resolve'> = {
  async accept(reader, input): Promise<Acceptance> {
    const { sides, route } = await resolutionOf(reader, input);
    return { poolId: sides[0].poolId, route };
  },

  async apply(work, input): Promise<Outcome> {
    const { sides, targets, route } = await resolutionOf(work, input);
    if (sides.some(({ status }) => status !== 'active')) {
      throw new LoreError(
        'conflict_closed',
        'This conflict is resolved already: one of its sides is retired.',
        {
          hint: 'conflict_check lists the open ones.',
        },
      );
    }
    const { text, keep, reason } = input;
    if (text === undefined) {
      // A shared memory's history must not name a private one.
      const named = sides.every(({ visibility }) => visibility === 'shared') || route === 'private';
      const why = reason ?? (named ? `It conflicted with ${String(keep)}, which was kept.` : undefined);
      return carryOut(work, routed(work, route, { action: 'invalidate', targets, reason: why }));
    }

    const [earlier, later] = sides;
    const inherited = { ...later, key: later.key ?? earlier.key, tags: [...earlier.tags, ...later.tags] };
    const addition = {
      content: contentFrom(work, { text }, inherited),
      passages: work.passages,
      artifact: later.artifact,
    };
    return carryOut(work, routed(work, route, { action: 'supersede', targets, addition, reason }));
  },
};

async function resolutionOf(reader: Reader, { id, keep }: Stored<'conflict_resolve'>): Promise<Resolution> {
  const { aId, bId } = await findConflict(reader, id);
  const sides: Resolution['sides'] = [await findMemory(reader, aId), await findMemory(reader, bId)];
  if (keep !== undefined && keep !== aId && keep !== bId) {
    throw new LoreError('invalid_input', 'keep: is neither side of this conflict.', {
      hint: `Keep ${aId} or ${bId}.`,
    });
  }
  // The successor would have to be private and shared at once.
  if (keep === undefined && sides[0].visibility !== sides[1].visibility) {
    throw new LoreError(
      'mixed_visibility',
      'One text cannot replace both a private memory and a shared one.',
      {
        hint: 'Give keep instead, or supersede one of the two.',
      },
    );
  }
  const targets = sides.filter((side) => side.id !== keep);
  return {
    sides,
    targets,
    route: strictest(...targets.map((target) => routeOfChange(reader.access, target))),
  };
}
