import { isDeepStrictEqual } from 'node:util';
import { LoreError, type Scope } from '@lorepool/contract';
import { scopesDiffer } from '@lorepool/detect';
import { copyOf, type MemoryRow } from '@lorepool/memories';
import { routeOfChange, strictest } from '@lorepool/policy';
import { pathsOfAgentFile } from '@lorepool/search';
import type { Outcome, Route } from '@lorepool/store';
import type { Reader } from '../call';
import { findConflict, findMemory, findSides } from '../lookups';
import type { Acceptance, Command, Stored, Work } from '../pipeline/command';
import { carryOut, carryOutTogether, contentFrom, requireActive, routed, withKeyHolder } from './carry-out';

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
    resolution.targets.forEach(requireActive);
    const { text, scopes } = input;
    if (scopes) return keepBoth(work, resolution, { ...input, scopes });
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
  const gone = `${targets.map(({ id }) => id).join(', ')} ${targets.length === 1 ? 'is' : 'are'}`;
  return { ...outcome, memoryId: kept.id, notices: [`${gone} invalidated, and ${kept.id} stands.`] };
}

/** Each memory that gets a new scope is refiled, as a successor with the same text. */
async function keepBoth(
  work: Work,
  { sides: [a, b], targets, route }: Resolution,
  { scopes, also_scope: also, reason }: Stored<'conflict_resolve'> & { scopes: { a: Scope; b: Scope } },
): Promise<Outcome> {
  const scopeOf = (memory: MemoryRow): Scope => {
    const sidesWithA = memory === a || (memory !== b && also?.a?.includes(memory.id));
    return { ...memory.scope, ...(sidesWithA ? scopes.a : scopes.b) };
  };
  if (!scopesDiffer(scopeOf(a), scopeOf(b))) {
    throw new LoreError('invalid_input', 'scopes: overlap, so the two would still conflict.', {
      hint: 'Give both the same part with different values, such as the environments staging and production.',
    });
  }
  const changes = targets.flatMap((memory) => {
    const scope = scopeOf(memory);
    if (isDeepStrictEqual(scope, memory.scope ?? {})) return [];
    const copy = copyOf(memory);
    const addition = { ...copy, content: { ...copy.content, scope }, artifact: memory.artifact };
    return [routed(work, route, { action: 'supersede', targets: [memory], addition, reason })];
  });
  return carryOutTogether(work, changes);
}

/** Unless told otherwise, the successor binds as much and as widely as the two did. */
async function replaceBoth(
  work: Work,
  { sides, targets, route }: Resolution,
  input: Stored<'conflict_resolve'> & { text: string },
): Promise<Outcome> {
  const [earlier, later] = sides;
  const sharedScope = Object.entries(later.scope ?? {}).filter(([part]) => part in (earlier.scope ?? {}));
  const isSameFolder = isDeepStrictEqual(pathsOfAgentFile(earlier.source), pathsOfAgentFile(later.source));
  const content = contentFrom(work, input, {
    ...later,
    source: isSameFolder ? later.source : null,
    kind: earlier.kind === 'rule' ? 'rule' : later.kind,
    key: later.key ?? earlier.key,
    tags: [...earlier.tags, ...later.tags],
    scope: Object.fromEntries(sharedScope),
  });
  const addition = { content, passages: work.passages, artifact: later.artifact };
  const change = routed(work, route, { action: 'supersede', targets, addition, reason: input.reason });
  const outcome = await carryOut(work, await withKeyHolder(work, change));
  const unkeyed = targets.filter(({ key }) => key !== null && key !== content.key);
  const notices = unkeyed.map(({ id }) => `The key of ${id} does not pass to the successor.`);
  return { ...outcome, notices: [...(outcome.notices ?? []), ...notices] };
}

async function resolutionOf(reader: Reader, input: Stored<'conflict_resolve'>): Promise<Resolution> {
  const { keep, also_retire: alsoRetire = [], also_scope: alsoScope } = input;
  const sides = await findSides(reader, await findConflict(reader, input.id));
  const [{ id: aId }, { id: bId }] = sides;
  if (keep !== undefined && keep !== aId && keep !== bId) {
    throw new LoreError('invalid_input', 'keep: is neither side of this conflict.', {
      hint: `Keep ${aId} or ${bId}.`,
    });
  }
  // The successor would have to be private and shared at once.
  if (keep === undefined && sides[0].visibility !== sides[1].visibility) {
    throw new LoreError(
      'mixed_visibility',
      'One change cannot replace both a private memory and a shared one.',
      {
        hint: 'Give keep instead, or supersede one of the two.',
      },
    );
  }
  const targets = sides.filter((side) => side.id !== keep);
  for (const id of [...alsoRetire, ...(alsoScope?.a ?? []), ...(alsoScope?.b ?? [])]) {
    if (!targets.some((target) => target.id === id))
      targets.push(await findCompanion(reader, id, targets, keep));
  }
  return {
    sides,
    targets,
    route: strictest(...targets.map((target) => routeOfChange(reader.access, target))),
  };
}

/** A further memory to retire or refile, which must take the same route as the others. */
async function findCompanion(
  reader: Reader,
  id: string,
  [side]: MemoryRow[],
  keep?: string,
): Promise<MemoryRow> {
  const memory = await findMemory(reader, id);
  if (id === keep || memory.poolId !== side?.poolId) {
    throw new LoreError(
      'invalid_input',
      `${id} is ${id === keep ? 'the side to keep' : 'in another pool'}.`,
      {
        hint: 'conflict_get lists the paraphrases of each side.',
      },
    );
  }
  if (memory.visibility === side.visibility) return memory;
  throw new LoreError(
    'mixed_visibility',
    'One change cannot retire both a private memory and a shared one.',
    {
      hint: `Leave out ${id}, and change it by itself.`,
    },
  );
}
