// A batch's drafts are made a few at a time, each round a command, so that nobody else waits long for the pool.
import type { ImportItem } from '@lorepool/contract';
import {
  copyOf,
  embedMemory,
  insertMemory,
  type Addition,
  type Content,
  type MemoryRow,
} from '@lorepool/memories';
import type { Turn } from '@lorepool/models';
import { routeOfChange, routeOfPublish, routeOfRemember, strictest } from '@lorepool/policy';
import { isAnyOf, textHashOf, type Home, type Outcome, type Route } from '@lorepool/store';
import { sql } from 'kysely';
import type { Context } from '../call';
import type { Applier, Work } from '../pipeline/command';
import { queueRound, type BatchRow } from './batches';
import { causeOf, commitBatch } from './commit';
import { isFresh } from './freshness';
import { proposeBatch } from './propose';
import { loadById, loadKnown, onShelf } from './shelf';
import { loadSteps } from './steps';

const DRAFTS_A_ROUND = 25;

interface Round {
  id: string;
  from: number;
}
type Draft = { position: number; addition: Addition };

const importRun: Applier<Round, Draft[]> = {
  async prepare(context, { id, from }, { poolId, personId, route, acceptedAt }, turn) {
    const { db } = context;
    const steps = await db
      .selectFrom('importStep')
      .selectAll()
      .where('batchId', '=', id)
      .where('position', '>=', from)
      .where('action', 'in', ['add', 'supersede'])
      .orderBy('position')
      .limit(DRAFTS_A_ROUND)
      .execute();
    const originals = await loadById(
      db,
      steps.map(({ originalId }) => originalId),
    );
    const hashes = steps.flatMap(({ item }) => (item ? textHashOf(item.text) : []));
    const earlier = await loadKnown(
      db,
      sql`${isAnyOf('textHash', hashes)} and pool_id = ${poolId} and (author_id = ${personId} or ${onShelf({ poolId, route, authorId: personId })})`,
    );
    const drafts: Draft[] = [];
    for (const { position, item, home, originalId } of steps) {
      const original = originals.get(originalId);
      if (original) drafts.push({ position, addition: copyOf(original) });
      else if (item && home)
        drafts.push({
          position,
          addition: await embedded(context, contentOf(item, home, acceptedAt), earlier, turn),
        });
    }
    return drafts;
  },

  async apply(work, { id }, drafts): Promise<Outcome> {
    const { db, command, pool } = work;
    const batch = await db
      .selectFrom('importBatch')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    const artifact = batch.kind === 'publish' && pool.mode === 'ISOLATED';
    for (const { position, addition } of drafts) {
      const cause = causeOf(batch, command.acceptOrder);
      const draftId = await insertMemory(db, cause, { ...addition, artifact }, { status: 'discarded' });
      await db
        .updateTable('importStep')
        .set({ draftId, item: null })
        .where((is) => is.and({ batchId: id, position }))
        .execute();
    }
    const done = batch.done + drafts.length;
    await db.updateTable('importBatch').set({ done }).where('id', '=', id).execute();
    const last = drafts.at(-1);
    if (last && done < batch.total) await queueRound(db, batch, command.tokenId, last.position + 1);
    else await finish(work, batch);
    return { status: 'stored', counts: { drafts: drafts.length } };
  },
};

export const IMPORT_APPLIERS = { import_run: importRun };

function contentOf(item: ImportItem, { source, frontMatter }: Home, now: Date): Content {
  const { text, kind, title = null, key = null, scope = {}, as_of: asOf, rejected = false } = item;
  return {
    text,
    kind,
    title,
    tags: [...new Set(item.tags)],
    key,
    scope: Object.keys(scope).length === 0 ? null : scope,
    source,
    asOf: asOf === undefined ? now : new Date(asOf),
    paths: [...new Set(item.paths)],
    rejected,
    frontMatter,
  };
}

/** A batch that is proposed again, or run again after a failure, has most of its vectors already. */
async function embedded(
  context: Context,
  content: Content,
  earlier: MemoryRow[],
  turn: Turn,
): Promise<Addition> {
  const same = earlier.findLast(({ text, title }) => text === content.text && title === content.title);
  return { content, passages: same ? { copyOf: same.id } : await embedMemory(context, content, turn) };
}

/** If the mode has changed since the batch was started, the stricter outcome wins. */
async function finish(work: Work, batch: BatchRow): Promise<void> {
  const { db, command } = work;
  const route = strictest(batch.route, await routeNow(work, batch));
  const keepsShelf = (route === 'private') === (batch.route === 'private');
  if (!keepsShelf || !(await isFresh(db, batch)))
    await db.updateTable('importBatch').set({ status: 'stale' }).where('id', '=', batch.id).execute();
  else if (route === 'proposed') await proposeBatch(db, batch, command.acceptOrder);
  else await commitBatch(db, batch, command.acceptOrder);
}

async function routeNow({ db, access }: Work, batch: BatchRow): Promise<Route> {
  const { poolId, route, kind } = batch;
  const isPrivate = route === 'private';
  const now =
    kind === 'import' || isPrivate
      ? routeOfRemember(access, poolId, isPrivate)
      : routeOfPublish(access, poolId);
  if (now === 'private') return now;
  const targets = await loadById(
    db,
    (await loadSteps(db, batch.id)).map(({ targetId }) => targetId),
  );
  for (const target of targets.values()) routeOfChange(access, target);
  return now;
}
