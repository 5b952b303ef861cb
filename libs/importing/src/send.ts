// The client's half of a batch: list the files, send the items that the daemon wants, run it and follow it.
import type { Client } from '@lorepool/client';
import { LIMITS, LoreError, type Batch, type ImportItem, type Output } from '@lorepool/contract/light';
import { datesOf, firstCommitOf, relate } from './checkout';
import type { Upload } from './gather';
import { sortUnread } from './unread';

export interface Sending {
  call: Client;
  pool?: string;
  dryRun?: boolean;
  prune?: boolean;
  switch?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export type Sent = Output<'import_run'> & { masked: string[] };

/** Under the 1 MB that nginx allows by default. */
const REQUEST_BYTES = 512 * 1024;
const TRIES = 5;
const STALLED_MS = 5 * 60_000;

/** If another run changes the source meanwhile, this one starts again from what that left. */
export async function send(upload: Upload, sending: Sending): Promise<Sent> {
  for (let tries = 1; ; tries++) {
    const sent = await sendOnce(upload, sending).catch((error: unknown) => {
      if (error instanceof LoreError && error.code === 'not_current' && tries < TRIES) return undefined;
      throw error;
    });
    if (sent && (sent.batch.status !== 'stale' || tries === TRIES)) return sent;
  }
}

async function sendOnce(upload: Upload, sending: Sending): Promise<Sent | undefined> {
  const { source, checkout, isPrivate, files } = upload;
  const { call, pool, dryRun, prune } = sending;
  const first = { first_commit: await firstCommitOf(source) };
  const named = { source: source.name, ...(!source.isNamed && first) };
  const opened = await call('import_start', { pool, ...named, private: isPrivate });
  const { id, running_id: runningId } = opened;
  if (runningId !== null && !dryRun) {
    await followBatch((await call('import_get', { id: runningId })).batch, sending);
    return undefined;
  }

  const { unseen, missing } = await sortUnread(upload, opened.paths);
  const entries = [
    ...files.map(({ path, state, hash }) => ({ path, state, hash })),
    ...unseen.map((path) => ({ path, state: 'unreadable' as const })),
  ];
  const listed = await inRequests(entries, (part) => call('import_upload', { id, files: part }));
  const wanted = new Set(listed.flatMap((reply) => reply.wanted));
  const changed = files.filter(({ path }) => wanted.has(path));
  const undated = changed.filter(({ items }) => items.some(({ dated }) => !dated));
  const dates = await datesOf(
    source,
    undated.map(({ path }) => path),
  );
  // The last commit of a superseded record is the one that ended it, and not when it began to hold.
  const withDate = (item: ImportItem): ImportItem => ({
    ...item,
    as_of: item.as_of ?? dates.get(item.path)?.[item.history ? 'first' : 'last'],
  });
  const items = changed.flatMap((file) => file.items.map(withDate));
  const uploaded = await inRequests(items, (part) => call('import_upload', { id, items: part }));

  const place = await relate(source, checkout && { ...checkout, ...first }, opened.checkout);
  const ran = await call('import_run', {
    id,
    ...place,
    missing: missing.slice(0, LIMITS.batchItems),
    prune,
    switch: sending.switch,
    dry_run: dryRun,
  });
  const masked = [...new Set(uploaded.flatMap((reply) => reply.masked))];
  return { ...ran, batch: await followBatch(ran.batch, sending), masked };
}

/** Halves its requests for as long as something on the way finds them too large. */
async function inRequests<Item extends { path: string; line?: number }, Reply>(
  items: Item[],
  request: (part: Item[]) => Promise<Reply>,
): Promise<Reply[]> {
  const replies: Reply[] = [];
  let limit = REQUEST_BYTES;
  for (let at = 0; at < items.length;) {
    let bytes = 0;
    const part = items
      .slice(at, at + LIMITS.batchItems)
      .filter((item, index) => (bytes += Buffer.byteLength(JSON.stringify(item))) <= limit || index === 0);
    try {
      replies.push(await request(part));
      at += part.length;
    } catch (error) {
      if (!(error instanceof LoreError && error.code === 'too_large')) throw error;
      if (part.length === 1) throw tooLargeAlone(part[0] as Item, error);
      limit = Math.min(limit, bytes) / 2;
    }
  }
  return replies;
}

function tooLargeAlone(item: { path: string; line?: number }, cause: LoreError): LoreError {
  const place = item.line === undefined ? item.path : `${item.path}:${item.line}`;
  const kilobytes = Math.ceil(Buffer.byteLength(JSON.stringify(item)) / 1024);
  return new LoreError('too_large', `${place} (${kilobytes} KB) was refused even alone. ${cause.message}`, {
    hint: `The pool is unchanged. ${cause.hint}`,
    cause,
  });
}

/** Returns it once it has ended. */
export async function followBatch(
  started: Batch,
  { call, onProgress }: Pick<Sending, 'call' | 'onProgress'>,
): Promise<Batch> {
  let [batch, movedAt] = [started, Date.now()];
  while (batch.status === 'running') {
    const { done, total } = batch.progress;
    onProgress?.(done, total);
    ({ batch } = await call('import_get', { id: batch.id, wait_ms: 10_000 }));
    if (batch.progress.done > done) movedAt = Date.now();
    if (batch.status === 'running' && Date.now() - movedAt > STALLED_MS) {
      throw new LoreError('unavailable', `No service has worked on ${batch.id} for five minutes.`, {
        hint: 'It is kept, and goes on when one does. import_list shows how it ends.',
      });
    }
  }
  if (batch !== started) onProgress?.(batch.progress.done, batch.progress.total);
  return batch;
}
