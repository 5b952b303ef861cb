// Finding, showing and starting batches. A batch is an import, or the undoing or publishing of one.
import { enqueue, isDeadLetter } from '@lorepool/bus';
import { LoreError, type Batch, type ImportCounts } from '@lorepool/contract';
import { newId, type Db, type Route, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import type { Reader } from '../call';
import { requireNothingErased } from '../forgetting/import-state';
import { found } from '../lookups';
import { authorOf, nameOf } from '../views/shared';

export type BatchRow = Row<'importBatch'>;

export const NO_COUNTS: ImportCounts = {
  added: 0,
  changed: 0,
  retired: 0,
  moved: 0,
  history: 0,
  restored: 0,
  kept_retired: 0,
};

const DEAD = {
  code: 'internal',
  message: 'Its service failed on it, and nothing was changed.',
  hint: "The daemon's log has the cause.",
};

export function shelfOf({ access }: Reader, poolId: string, route: Route): string {
  return route === 'private' ? `${poolId} ${access.actor.id}` : poolId;
}

export async function findBatch({ db, access }: Reader, id: string): Promise<BatchRow> {
  const readable = db
    .selectFrom('importBatch')
    .selectAll()
    .where(access.filter('read', 'Import', 'importBatch'));
  return found(await readable.where('id', '=', id).executeTakeFirst(), 'batch');
}

export async function batchView(db: Db, id: string): Promise<Batch> {
  const row = await db
    .selectFrom('importBatch as batch')
    .leftJoin('proposal', 'proposal.id', 'batch.proposalId')
    .leftJoin('command', 'command.id', 'batch.commandId')
    .selectAll('batch')
    .select(['proposal.status as verdict', 'command.outcome'])
    .select([nameOf('pool', 'batch.poolId').as('pool'), nameOf('person', 'batch.authorId').as('author')])
    .where('batch.id', '=', id)
    .executeTakeFirstOrThrow();
  const { status, verdict } = row;
  const isDead = status === 'running' && (await isDeadLetter(db, row.commandId ?? ''));
  const error = isDead ? DEAD : (row.outcome?.error ?? null);
  const isClosed = verdict !== null && verdict !== 'pending' && verdict !== 'approved';
  return {
    id,
    pool: row.pool,
    kind: row.kind,
    subject_id: row.subjectId,
    source: row.source,
    checkout: row.checkout,
    author: authorOf(row),
    created_at: row.createdAt.toISOString(),
    visibility: row.route === 'private' ? 'private' : 'shared',
    status: error ? 'failed' : isClosed ? verdict : status === 'open' ? 'preview' : status,
    proposal_id: row.proposalId,
    counts: row.counts ?? NO_COUNTS,
    progress: { done: row.done, total: row.total },
    error,
  };
}

/** Only among those that the caller may read: another's batch for the approvers holds nobody up. */
export async function findRunning({ db, access }: Reader, sourceId: string): Promise<string | undefined> {
  const running = await db
    .selectFrom('importBatch')
    .select('id')
    .where((is) => is.and({ sourceId, status: 'running' }))
    .where(access.filter('read', 'Import', 'importBatch'))
    .where(
      sql<boolean>`command_id in (select ref from outbox where dead_at is null and topic in ('commit_background', 'propose_background'))`,
    )
    .executeTakeFirst();
  return running?.id;
}

/** The caller's batches of a source that wait for an approver. */
export function findWaiting({ db, access }: Reader, sourceId: string): Promise<BatchRow[]> {
  return db
    .selectFrom('importBatch')
    .selectAll()
    .where((is) => is.and({ sourceId, authorId: access.actor.id }))
    .where(sql<boolean>`(select status from proposal where id = proposal_id) = 'pending'`)
    .execute();
}

/** Under the pool's lock. From here on the daemon carries the batch through, whether or not its caller stays. */
export async function startBatch(reader: Reader, batch: BatchRow, counts: ImportCounts): Promise<void> {
  const { db, access } = reader;
  if (await findRunning(reader, batch.sourceId)) {
    throw new LoreError('not_current', 'Another batch of this source is running.', {
      hint: 'Nothing was changed. Start again when it has ended.',
    });
  }
  await requireNothingErased(db, batch);
  await db
    .updateTable('importBatch')
    .set({
      status: 'running',
      visibility: batch.route === 'shared' ? 'shared' : 'private',
      counts: JSON.stringify(counts),
      total: sql`(select count(*) from import_step where batch_id = ${batch.id} and action in ('add', 'supersede'))`,
    })
    .where('id', '=', batch.id)
    .execute();
  await queueRound(db, batch, access.actor.token.id, 0);
}

/** A command for the steps from a position on. It holds no text, so there is nothing to mask. */
export async function queueRound(trx: Db, batch: BatchRow, tokenId: string, from: number): Promise<void> {
  const { id, poolId, route, authorId: personId } = batch;
  const commandId = newId('cmd');
  await trx
    .insertInto('command')
    .values({
      id: commandId,
      operation: 'import_run',
      personId,
      tokenId,
      poolId,
      route,
      awaited: false,
      input: JSON.stringify({ id, from }),
      inputHash: '',
      masked: [],
    })
    .execute();
  await trx.updateTable('importBatch').set({ commandId }).where('id', '=', id).execute();
  const topic = route === 'proposed' ? 'propose_background' : 'commit_background';
  await enqueue(trx, { topic, ref: commandId, personId });
}
