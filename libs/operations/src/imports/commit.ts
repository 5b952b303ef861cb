// A batch commits as a whole, in a number of queries that does not grow with its size.
import type { ChangeAction } from '@lorepool/contract';
import { activate, linkPairs, retire, type Cause } from '@lorepool/memories';
import { isAnyOf, now, recordAudit, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { BatchRow } from './batches';
import { identityOf, isRetiredByPerson, loadById, loadTwins, onShelf, type Known } from './shelf';
import { advanceSource, linkHistory, rewindSource, saveHomes } from './state';
import { loadSteps, type StepRow } from './steps';

export function causeOf({ poolId, route, authorId, tokenLabel }: BatchRow, acceptOrder: number): Cause {
  const visibility = route === 'private' ? 'private' : 'shared';
  return {
    poolId,
    visibility,
    by: { personId: authorId, tokenLabel },
    acceptOrder,
    awaited: false,
    isBatch: true,
  };
}

export function reasonFor({ kind, subjectId }: BatchRow, action: ChangeAction): string {
  if (kind === 'undo') return `The batch ${subjectId} was undone.`;
  if (action === 'add') return 'Its file has it as history.';
  return action === 'supersede' ? 'Its file was edited.' : 'Its file no longer has it in force.';
}

/** Under the pool's lock, for a batch that is fresh. Returns the memory of each step. */
export async function commitBatch(trx: Db, batch: BatchRow, acceptOrder: number): Promise<(string | null)[]> {
  const cause = causeOf(batch, acceptOrder);
  const steps = await loadSteps(trx, batch.id);
  // Retired first, because a successor may take over a key.
  const retiredIds = await retireTargets(trx, batch, cause, steps);
  const results = await admit(trx, batch, cause, steps);

  await saveHomes(trx, steps, results, retiredIds);
  await linkPairs(
    trx,
    steps.flatMap((step) => {
      const successorId = results.get(step);
      const isEdit = step.action === 'supersede' && successorId !== step.targetId;
      return isEdit && successorId && step.targetId ? { successorId, predecessorId: step.targetId } : [];
    }),
  );
  if (batch.kind === 'import') {
    await advanceSource(trx, batch);
    await linkHistory(trx, batch);
  } else if (batch.kind === 'undo') {
    await rewindSource(trx, batch.subjectId ?? '');
    await restoreOriginals(trx, batch, cause, steps);
  } else await retireOriginals(trx, cause, steps, results);

  const { visibility, by, poolId } = cause;
  await trx
    .updateTable('importBatch')
    .set({ status: 'stored', visibility, storedAt: now })
    .where('id', '=', batch.id)
    .execute();
  await recordAudit(trx, by, { action: `batch_${batch.kind}`, area: visibility, poolId, targetId: batch.id });
  return steps.map((step) => results.get(step) ?? step.targetId);
}

/** Returns what the batch has taken out of force, history that it adds included. */
async function retireTargets(trx: Db, batch: BatchRow, cause: Cause, steps: StepRow[]): Promise<string[]> {
  const retiredIds: string[] = [];
  for (const action of ['supersede', 'invalidate', 'add'] as const) {
    for (const status of ['superseded', 'invalid'] as const) {
      const leaving = steps.filter(
        (step) => step.action === action && (action === 'supersede' ? 'superseded' : step.status) === status,
      );
      // A published original is retired already.
      const ids = leaving.flatMap(({ targetId, targetStatus, draftId }) =>
        action === 'add' ? (draftId ?? []) : targetStatus === 'active' ? (targetId ?? []) : [],
      );
      await retire(trx, { ...cause, reason: reasonFor(batch, action) }, ids, status);
      for (const { targetId, draftId } of leaving) retiredIds.push(targetId ?? draftId ?? '');
    }
  }
  await sql`update imported_memory set retired_seq = (select seq from memory where id = memory_id)
    where ${isAnyOf('memoryId', retiredIds)}`.execute(trx);
  return retiredIds;
}

/** Activates drafts and what comes back, unless the same text has been stored or retired since the plan. */
async function admit(
  trx: Db,
  batch: BatchRow,
  cause: Cause,
  steps: StepRow[],
): Promise<Map<StepRow, string>> {
  const idOf = ({ draftId, targetId }: StepRow): string | null => draftId ?? targetId;
  const entering = steps.filter(({ action, status }) => action !== 'move' && status === 'active');
  const memories = await loadById(trx, entering.map(idOf));
  const twins = await loadTwins(trx, onShelf(batch), [...memories.values()]);
  const results = new Map<StepRow, string>();
  const admitted: Known[] = [];
  for (const step of steps) if (step.draftId && step.status !== 'active') results.set(step, step.draftId);
  for (const step of entering) {
    const memory = memories.get(idOf(step));
    const twin = memory && twins.get(identityOf(memory));
    if (twin?.status === 'active') results.set(step, twin.id);
    else if (memory && !(batch.kind === 'import' && twin && isRetiredByPerson(twin))) {
      results.set(step, memory.id);
      admitted.push(memory);
    }
  }
  await activateAll(
    trx,
    batch,
    { ...cause, reason: batch.kind === 'undo' ? reasonFor(batch, 'reactivate') : undefined },
    admitted,
  );
  return results;
}

/** A batch retires nothing for its key: where one is in use, the newcomer goes without. */
async function activateAll(trx: Db, batch: BatchRow, cause: Cause, memories: Known[]): Promise<void> {
  const holders = await trx
    .selectFrom('memory')
    .select('key')
    .where(onShelf(batch))
    .where('status', '=', 'active')
    .where(
      isAnyOf(
        'key',
        memories.flatMap(({ key }) => key ?? []),
      ),
    )
    .execute();
  const taken = new Set(holders.map(({ key }) => key));
  const keyless = memories.filter(({ key }) => key !== null && taken.size === taken.add(key).size);
  await trx.updateTable('memory').set({ key: null }).where(isAmong(keyless)).execute();
  await activate(trx, cause, idsOf(memories));
}

const idsOf = (memories: Known[]): string[] => memories.map(({ id }) => id);
const isAmong = (memories: Known[]): Filter => isAnyOf('id', idsOf(memories));

/** Only the private side points to the other, so nothing shared leads to private history. */
async function retireOriginals(
  trx: Db,
  cause: Cause,
  steps: StepRow[],
  results: Map<StepRow, string>,
): Promise<void> {
  const published = steps.filter(({ originalId }) => originalId !== null);
  const ids = published.map(({ originalId }) => originalId ?? '');
  await sql`
    update memory set published_as = copy.id
    from unnest(${ids}::text[], ${published.map((step) => results.get(step))}::text[]) copy (original_id, id)
    where memory.id = copy.original_id`.execute(trx);
  await retire(
    trx,
    { ...cause, visibility: 'private', reason: 'Published with its batch.' },
    ids,
    'superseded',
  );
}

async function restoreOriginals(trx: Db, batch: BatchRow, cause: Cause, steps: StepRow[]): Promise<void> {
  const own = { ...batch, route: 'private' as const };
  const originals = [
    ...(
      await loadById(
        trx,
        steps.map(({ originalId }) => originalId),
      )
    ).values(),
  ];
  const twins = await loadTwins(trx, onShelf(own), originals);
  const back = originals.filter(
    (memory) =>
      memory.authorId === batch.authorId &&
      isRetiredByPerson(memory) &&
      twins.get(identityOf(memory))?.status !== 'active',
  );
  await trx.updateTable('memory').set({ publishedAs: null }).where(isAmong(back)).execute();
  await activateAll(
    trx,
    own,
    { ...cause, visibility: 'private', reason: reasonFor(batch, 'reactivate') },
    back,
  );
}
