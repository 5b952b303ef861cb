import type { Db, Outcome } from '@lorepool/store';
import { differingDetails, type Addition, type Content, type MemoryChange, type MemoryRow } from './change';
import { activate, affirm, insertMemory, link, retire } from './lifecycle';
import { borrowsKey, findActiveTwin } from './shelf';

/** The one way that a memory becomes active or retired. The transaction holds the pool's lock. */
export async function commitChange(trx: Db, change: MemoryChange): Promise<Outcome> {
  const { addition, targets } = change;
  if (addition === undefined) {
    await retire(trx, change, idsOf(targets), 'invalid');
    return { status: 'stored', memoryId: targets[0]?.id };
  }

  const twin = await findActiveTwin(trx, change);
  // Retired first, because the successor may take over a key.
  const replaced = replacedBy(change, twin);
  await retire(trx, change, idsOf(replaced), 'superseded');

  const memoryId = twin?.id ?? (await makeActive(trx, change, addition));
  await link(trx, memoryId, replaced);

  if (change.originalId !== undefined) await retireOriginal(trx, change, change.originalId, memoryId);

  if (twin === undefined) return { status: 'stored', memoryId };

  await trx.updateTable('importedMemory').set({ byHand: true }).where('memoryId', '=', twin.id).execute();
  if (twin.key !== null && twin.key === addition.content.key) await affirm(trx, change, twin.id);
  const notices = replaced.map(({ id }) => `${id} is now superseded by ${twin.id}, which has this text.`);
  return {
    status: 'duplicate',
    memoryId,
    notices: [...notices, ...unappliedNotices(twin, addition.content)],
  };
}

const idsOf = (memories: MemoryRow[]): string[] => memories.map(({ id }) => id);

function unappliedNotices(twin: MemoryRow, content: Content): string[] {
  const isDefault = (value: unknown): boolean =>
    value === null || value === false || value === 'note' || (Array.isArray(value) && value.length === 0);
  const unapplied = differingDetails(twin, content).filter((detail) => !isDefault(content[detail]));
  if (unapplied.length === 0) return [];
  return [
    `Its ${unapplied.join(', ')} stayed unchanged. fact_supersede refiles a memory; for a second fact, say in the text what sets it apart.`,
  ];
}

/** A write that a later one with its key has overtaken is kept, as that one's history. */
export async function commitAsHistory(
  trx: Db,
  change: MemoryChange,
  addition: Addition,
  current: MemoryRow,
): Promise<Outcome> {
  const memoryId = await insertMemory(trx, change, addition, { status: 'superseded' });
  await link(trx, current.id, [{ id: memoryId }]);
  const notices = [`A later write took this key first, so this one is kept as the history of ${current.id}.`];
  return { status: 'stored', memoryId, notices };
}

/** Makes an active memory the successor of the change's targets. Unless it has a key, it takes one of theirs. */
export async function commitSuccession(trx: Db, change: MemoryChange, successorId: string): Promise<void> {
  await retire(trx, change, idsOf(change.targets), 'superseded');
  await link(trx, successorId, change.targets);
  const key = change.targets.find((target) => target.key !== null)?.key;
  if (key)
    await trx
      .updateTable('memory')
      .set({ key })
      .where('id', '=', successorId)
      .where('key', 'is', null)
      .execute();
}

export function replacedBy({ action, targets }: MemoryChange, twin: MemoryRow | undefined): MemoryRow[] {
  return action === 'supersede' ? targets.filter(({ id }) => id !== twin?.id) : [];
}

async function makeActive(trx: Db, change: MemoryChange, addition: Addition): Promise<string> {
  const existingId = change.action === 'reactivate' ? change.targets[0]?.id : addition.draftId;
  if (existingId === undefined) return insertMemory(trx, change, addition, { status: 'active' });
  if (change.action === 'reactivate')
    await trx.updateTable('memory').set({ key: null }).where(borrowsKey(change)).execute();
  await activate(trx, change, [existingId]);
  return existingId;
}

/** Only the private side points to the other, so nothing shared leads to private history. */
async function retireOriginal(trx: Db, change: MemoryChange, id: string, publishedAs: string): Promise<void> {
  const original = await trx
    .updateTable('memory')
    .set({ publishedAs })
    .where('id', '=', id)
    .returning('status')
    .executeTakeFirstOrThrow();
  if (original.status !== 'active') return;
  await retire(
    trx,
    { ...change, visibility: 'private', reason: `Published as ${publishedAs}.` },
    [id],
    'superseded',
  );
}
