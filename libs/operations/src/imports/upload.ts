// Opening a batch and filling it. What is uploaded is read by nobody, and changes nothing.
import { LIMITS, LoreError, type Checkout, type ImportItem, type Source } from '@lorepool/contract';
import { routeOfRemember } from '@lorepool/policy';
import { maskSecrets } from '@lorepool/secrets';
import { isAnyOf, newId, sha256, textHashOf, toJson, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { Handler, Reader } from '../call';
import { keyedHash } from '../keyed-hash';
import { findPool } from '../lookups';
import { findBatch, findRunning, shelfOf, type BatchRow } from './batches';
import { earlierName } from './source-names';

export const importStart: Handler<'import_start'> = async (call, input) => {
  const { db, access } = call;
  const { id: poolId } = await findPool(call, input.pool);
  const route = routeOfRemember(access, poolId, input.private === true);
  const [id, shelf] = [newId('imp'), shelfOf(call, poolId, route)];
  const { value: name } = await maskSecrets(input.source);
  const source = (await earlierName(db, shelf, name, input.first_commit)) ?? name;
  // The private notes of an export are a batch of their own, and in an ISOLATED pool share a shelf with the rest.
  const sourceId = sha256(JSON.stringify([shelf, input.private === true, source]));

  await db
    .deleteFrom('importBatch')
    .where((is) => is.and({ poolId, status: 'open' }))
    .where('createdAt', '<', sql<Date>`now() - interval '1 hour'`)
    .execute();
  const { personId: authorId, tokenLabel } = access.signature;
  await db
    .insertInto('importBatch')
    .values({ id, poolId, authorId, tokenLabel, source, sourceId, shelf, route, ...OPEN, kind: 'import' })
    .execute();
  return {
    id,
    checkout: await lastCheckout(db, sourceId),
    running_id: (await findRunning(call, sourceId)) ?? null,
    paths: await livePaths(db, sourceId),
  };
};

async function livePaths(db: Db, sourceId: string): Promise<string[]> {
  const files = await db
    .selectFrom('importFile')
    .select('path')
    .where((is) => is.and({ sourceId, live: true }))
    .where('hash', 'is not', null)
    .orderBy('path')
    .execute();
  return files.map(({ path }) => path);
}

export const OPEN = { status: 'open', visibility: 'private' } as const;

export async function lastCheckout(db: Db, sourceId: string): Promise<Checkout | null> {
  const last = await db
    .selectFrom('importBatch')
    .select('checkout')
    .where((is) => is.and({ sourceId, kind: 'import', status: 'stored' }))
    .where('checkout', 'is not', null)
    .orderBy('storedAt', 'desc')
    .limit(1)
    .executeTakeFirst();
  return last?.checkout ?? null;
}

/** An open batch is private, so only its author finds it. */
export async function findOpenBatch(reader: Reader, id: string): Promise<BatchRow> {
  const batch = await findBatch(reader, id);
  routeOfRemember(reader.access, batch.poolId, true);
  if (batch.status === 'open' && batch.kind === 'import') return batch;
  throw new LoreError('not_current', `${id} has been run already.`, { hint: 'import_start opens another.' });
}

export const importUpload: Handler<'import_upload'> = async (call, { id, files, items }) => {
  const { db, hashKey } = call;
  const batch = await findOpenBatch(call, id);
  const { sourceId, shelf } = batch;
  const { value: paths } = await maskSecrets(files.map(({ path }) => path));
  // Keyed, because the hash is of text with its secrets in it.
  const rows = files.map(({ state, hash }, index) => ({
    batchId: id,
    sourceId,
    shelf,
    state,
    path: paths[index] ?? '',
    hash: state === 'read' || state === 'partial' ? keyedHash(hashKey, `${state} ${hash ?? id}`) : null,
  }));
  const live = await db
    .selectFrom('importFile')
    .select(['path', 'hash'])
    .where((is) => is.and({ sourceId, live: true }))
    .where(isAnyOf('path', paths))
    .execute();
  const known = new Map(live.map(({ path, hash }) => [path, hash]));
  // From here on, a file without a hash is one that this batch leaves alone.
  for (const row of rows) if (row.hash === known.get(row.path)) row.hash = null;
  if (rows.length > 0)
    await db
      .insertInto('importFile')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();

  const masked = items.length > 0 ? await saveItems(db, batch, items) : [];
  return { wanted: files.filter((_, index) => rows[index]?.hash).map(({ path }) => path), masked };
};

async function saveItems(db: Db, batch: BatchRow, given: ImportItem[]): Promise<string[]> {
  const { value, masked } = await maskItems(given);
  const paths = [...new Set(value.map(({ path }) => path))];
  const listed = await db
    .selectFrom('importFile')
    .select('path')
    .where('batchId', '=', batch.id)
    .where('hash', 'is not', null)
    .where(isAnyOf('path', paths))
    .execute();
  if (listed.length < paths.length)
    throw new LoreError('invalid_input', 'items: one is from a file that this batch does not want.', {
      hint: 'List its file first, and send items only for the paths in wanted.',
    });

  const lines = value.map((item) => {
    const { path, position, line, text, kind, title, tags, key, scope, paths: governed } = item;
    const source: Source | undefined = item.exported ? item.source : { repo: batch.source, path, line };
    return {
      batchId: batch.id,
      path,
      position,
      line,
      rowId: item.row_id,
      textHash: textHashOf(text),
      rejected: item.rejected === true,
      history: item.history,
      details: sha256(JSON.stringify([text, kind, title, tags ?? [], key, scope, governed ?? []])),
      source: toJson(source),
      successor: toJson(item.successor),
      item: JSON.stringify(item),
    };
  });
  await db
    .insertInto('importLine')
    .values(lines)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return masked;
}

async function maskItems(items: ImportItem[]): Promise<{ value: ImportItem[]; masked: string[] }> {
  const { value, masked } = await maskSecrets(items.map((item) => ({ ...item, front_matter: undefined })));
  const kinds = new Set(masked);
  const clean = new Map<string | undefined, string>();
  for (const json of new Set(items.flatMap((item) => item.front_matter ?? []))) {
    // As a whole first, because a key may be all that tells its value for a secret.
    const whole = await maskSecrets(json);
    const fields = objectIn(whole.value) ?? objectIn(json);
    if (fields === undefined)
      throw new LoreError('invalid_input', 'front_matter: is not a JSON object that can be stored.', {
        hint: `Send it as JSON text, without NUL characters, and nested ${LIMITS.nesting} levels at most.`,
      });
    const each = await maskSecrets(fields);
    for (const kind of [...whole.masked, ...each.masked]) kinds.add(kind);
    clean.set(json, JSON.stringify(each.value));
  }
  return {
    value: value.map((item, index) => ({ ...item, front_matter: clean.get(items[index]?.front_matter) })),
    masked: [...kinds].sort(),
  };
}

function objectIn(json: string): object | undefined {
  try {
    const value: unknown = JSON.parse(json, (key, part: unknown) => {
      const text = typeof part === 'string' ? `${key} ${part}` : key;
      if (text.includes('\0') || !text.isWellFormed()) throw new Error('Postgres cannot hold it.');
      return part;
    });
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    return isObject && fitsIn(LIMITS.nesting, value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function fitsIn(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((part) => fitsIn(levels - 1, part));
}
