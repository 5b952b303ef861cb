import { LoreError } from '@lorepool/contract';
import type { MemoryRow } from '@lorepool/memories';
import { routeOfChange, strictest } from '@lorepool/policy';
import type { Outcome, Route } from '@lorepool/store';
import type { Reader } from '../call';
import { findConflict, findMemory } from '../lookups';
import type { Acceptance, Command, Stored, Work } from '../pipeline/command';
import { carryOut, contentFrom, routed, withKeyHolder } from './carry-out';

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
    const resolution = await resolutionOf(work, input);
    if (resolution.sides.some(({ status }) => status !== 'active')) {
      throw new LoreError(
        'conflict_closed',
        'This conflict is resolved already: one of its sides is retired.',
        {
          hint: 'conflict_check lists the open ones.',
        },
      );
    }
    const { text } = input;
    return text === undefined
      ? keepOne(work, resolution, input.reason)
      : replaceBoth(work, resolution, { ...input, text });
  },
};

async function keepOne(work: Work, { sides, targets, route }: Resolution, given?: string): Promise<Outcome> {
  const [kept, retired] = targets.includes(sides[1]) ? sides : [sides[1], sides[0]];
  // A shared memory's history must not name a private one.
  const mayName = kept.visibility === 'shared' || retired.visibility === 'private';
  const reason = given ?? (mayName ? `It conflicted with ${kept.id}, which was kept.` : undefined);
  const outcome = await carryOut(
    work,
    routed(work, route, { action: 'invalidate', targets, premises: [kept], reason }),
  );
  if (outcome.status !== 'stored') return outcome;
  return { ...outcome, memoryId: kept.id, notices: [`${retired.id} is invalidated, and ${kept.id} stands.`] };
}

/** Unless told otherwise, the successor binds as much and as widely as the two did. */
async function replaceBoth(
  work: Work,
  { sides, targets, route }: Resolution,
  input: Stored<'conflict_resolve'> & { text: string },
): Promise<Outcome> {
  const [earlier, later] = sides;
  const sharedScope = Object.entries(later.scope ?? {}).filter(([part]) => part in (earlier.scope ?? {}));
  const content = contentFrom(work, input, {
    ...later,
    kind: earlier.kind === 'rule' ? 'rule' : later.kind,
    key: later.key ?? earlier.key,
    tags: [...earlier.tags, ...later.tags],
    scope: Object.fromEntries(sharedScope),
  });
  const addition = { content, passages: work.passages, artifact: later.artifact };
  const change = routed(work, route, { action: 'supersede', targets, addition, reason: input.reason });
  const outcome = await carryOut(work, await withKeyHolder(work, change));
  const unkeyed = sides.filter(({ key }) => key !== null && key !== content.key);
  const notices = unkeyed.map(({ id }) => `The key of ${id} does not pass to the successor.`);
  return { ...outcome, notices: [...(outcome.notices ?? []), ...notices] };
}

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
