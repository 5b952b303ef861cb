// Undoing and publishing: batches that are made from the steps of another.
import { LoreError, MEMORY_STATUSES, type Output } from '@lorepool/contract';
import { routeOfChange, routeOfPublish, routeOfRemember } from '@lorepool/policy';
import { isAnyOf, lockPool, newId, type Db, type Route } from '@lorepool/store';
import { sql } from 'kysely';
import type { Call, Handler } from '../call';
import { batchView, findBatch, findWaiting, shelfOf, startBatch, type BatchRow } from './batches';
import { isUndoable } from './freshness';
import { identityOf, isRetiredByPerson, loadById, loadLiveLines } from './shelf';
import { countsOf, loadSteps, saveSteps, type Step } from './steps';
import { OPEN } from './upload';

export const importUndo: Handler<'import_undo'> = async (call, { id }) => {
  const { db, access } = call;
  const batch = await findBatch(call, id);
  const route =
    batch.route === 'private'
      ? routeOfRemember(access, batch.poolId, true)
      : routeOfPublish(access, batch.poolId);
  await requireStored(call, batch, 'undone');
  if (!(await isUndoable(db, id)))
    throw refusal(
      `A later batch has changed the files of ${id}.`,
      'Undo that one first: import_list shows it.',
    );

  const done = await loadSteps(db, id);
  const known = await loadById(
    db,
    done.flatMap(({ draftId, targetId }) => [draftId, targetId]),
  );
  const hashes = [...known.values()].map(({ textHash }) => textHash);
  const others = await loadLiveLines(
    db,
    batch.shelf,
    sql`batch_id > ${id} and history is null and ${isAnyOf('textHash', hashes)}`,
  );
  const stored = new Set<string | null>(
    [...known.values()].filter(({ status }) => MEMORY_STATUSES.includes(status)).map((memory) => memory.id),
  );
  const saidSince = new Set(batch.kind === 'import' ? others.map(identityOf) : []);
  const steps = done.flatMap(({ action, draftId, targetId, originalId, home, formerHome }): Step[] => {
    // A draft was left out if its text had been stored meanwhile.
    const [made, target] = [known.get(stored.has(draftId) ? draftId : null), known.get(targetId)];
    const homes = { home: formerHome, formerHome: home };
    if (action === 'move') return target ? [{ action, status: target.status, target, ...homes }] : [];
    // What a person has changed since stays, and so what it replaced stays replaced.
    if (made && made.status !== 'active') return [];
    const stays = made && (made.imported?.byHand === true || saidSince.has(identityOf(made)));
    const leaving: Step[] =
      made && !stays ? [{ action: 'invalidate', status: 'invalid', target: made, originalId }] : [];
    const wasRetiredByIt =
      target &&
      target.status !== 'active' &&
      target.publishedAs === null &&
      (batch.kind === 'publish' || !isRetiredByPerson(target));
    if (!wasRetiredByIt) return leaving;
    // Not the home of what leaves, where no erasure of that memory would find it.
    return [
      ...leaving,
      { action: 'reactivate', status: 'active', target, ...(formerHome && { home: formerHome }) },
    ];
  });
  return follow(call, batch, 'undo', route, steps);
};

export const importPublish: Handler<'import_publish'> = async (call, { id }) => {
  const batch = await findBatch(call, id);
  const route = routeOfPublish(call.access, batch.poolId);
  if (batch.route !== 'private')
    throw new LoreError('already_shared', `${id} is not private.`, { hint: 'Take the id from import_list.' });
  await requireStored(call, batch, 'published');

  const done = (await loadSteps(call.db, id)).filter(({ action }) => action !== 'move');
  const wordingsOf = await loadWordings(call.db, batch.sourceId);
  const own = await loadById(
    call.db,
    done.flatMap(({ draftId, targetId }) => [draftId, ...wordingsOf(targetId)]),
  );
  const copies = await loadById(
    call.db,
    [...own.values()].map(({ publishedAs }) => publishedAs),
  );
  const steps = done.flatMap(({ action, status, draftId, targetId }): Step[] => {
    const [copyId = null] = wordingsOf(targetId).flatMap((id) => own.get(id)?.publishedAs ?? []);
    const copy = copies.get(copyId);
    // The copy may be someone else's memory, which had the same text.
    const target = copy?.status === 'active' && copy.authorId === batch.authorId ? copy : undefined;
    if (action === 'invalidate') return target ? [{ action, status, target }] : [];
    if (own.get(draftId)?.status !== 'active') return [];
    return [{ action: target ? 'supersede' : 'add', status: 'active', originalId: draftId, target }];
  });
  if (steps.length > 0) return follow(call, batch, 'publish', route, steps);
  throw refusal(
    `Nothing of ${id} is left to publish.`,
    'Its memories are published, edited or retired already.',
  );
};

/** A memory and those that its line was before, newest first. Batches in between may not have been published. */
async function loadWordings(db: Db, sourceId: string): Promise<(id: string | null) => string[]> {
  const edits = await db
    .selectFrom('importStep')
    .innerJoin('importBatch', 'importBatch.id', 'batchId')
    .select(['draftId', 'targetId'])
    .where((is) => is.and({ sourceId, kind: 'import', action: 'supersede' }))
    .execute();
  const earlier = new Map(edits.map(({ draftId, targetId }) => [draftId, targetId]));
  return (id) => {
    const ids: string[] = [];
    for (let at = id; at !== null; at = earlier.get(at) ?? null) ids.push(at);
    return ids;
  };
}

const refusal = (message: string, hint: string): LoreError => new LoreError('not_current', message, { hint });

async function requireStored({ db }: Call, { id, kind }: BatchRow, done: string): Promise<void> {
  if (kind === 'undo') throw refusal(`${id} is an undo, and cannot be ${done}.`, 'Import the files again.');
  const { status } = await batchView(db, id);
  if (status === 'stored') return;
  const hint = status === 'proposed' ? 'proposal_withdraw takes it back.' : 'Nothing was changed.';
  throw refusal(`Only a stored batch can be ${done}, and ${id} is ${status}.`, hint);
}

async function follow(
  call: Call,
  subject: BatchRow,
  kind: 'undo' | 'publish',
  route: Route,
  steps: Step[],
): Promise<Output<'import_undo'>> {
  const { access } = call;
  const { id: subjectId, poolId, source, sourceId } = subject;
  for (const { target } of steps) if (target) routeOfChange(access, target);
  const { personId: authorId, tokenLabel } = access.signature;

  const id = await call.db.transaction().execute(async (db) => {
    await lockPool(db, poolId);
    const waiting = await findWaiting({ db, access }, sourceId);
    const repeated = waiting.find((batch) => batch.kind === kind && batch.subjectId === subjectId);
    if (repeated) return repeated.id;
    const shelf = shelfOf(call, poolId, route);
    const batch = await db
      .insertInto('importBatch')
      .values({
        id: newId('imp'),
        poolId,
        authorId,
        tokenLabel,
        kind,
        subjectId,
        source,
        sourceId,
        shelf,
        route,
        ...OPEN,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    await saveSteps(db, batch.id, steps);
    await startBatch({ db, access }, batch, countsOf(steps));
    return batch.id;
  });
  call.relay.wake();
  return { batch: await batchView(call.db, id), notices: [] };
}
