import { waitFor } from '@lorepool/bus';
import type { Batch } from '@lorepool/contract';
import { isAnyOf } from '@lorepool/store';
import { sql } from 'kysely';
import type { Handler } from '../call';
import { findPool } from '../lookups';
import { pageById } from '../paging';
import { loadMemories, memoryScope } from '../views/memories';
import { QUOTED } from '../views/shared';
import { batchView, findBatch } from './batches';
import { importPublish, importUndo } from './follow-ups';
import { importRun } from './run';
import { importStart, importUpload } from './upload';

const importGet: Handler<'import_get'> = async (call, { id, wait_ms: waitMs }) => {
  const { db, bus } = call;
  const { commandId } = await findBatch(call, id);
  const answered = db
    .selectFrom('command')
    .select('id')
    .where('id', '=', commandId)
    .where('outcome', 'is not', null);
  if (commandId !== null) await waitFor(bus, commandId, waitMs, () => answered.executeTakeFirst());
  return { batch: await batchView(db, id), notices: [] };
};

const importList: Handler<'import_list'> = async (call, { pool, ...page }) => {
  const listed = call.db
    .selectFrom('importBatch')
    .where('poolId', '=', (await findPool(call, pool)).id)
    .where(call.access.filter('read', 'Import', 'importBatch'))
    .where('status', 'not in', ['open', 'unchanged', 'stale']);
  const { rows, next_cursor } = await pageById(listed.select('id'), 'id', 'desc', page);
  const batches: Batch[] = [];
  for (const { id } of rows) batches.push(await batchView(call.db, id));
  const sources = await listed.select('source').distinct().orderBy('source').execute();
  return { batches, sources: sources.map(({ source }) => source), next_cursor };
};

const memoryExport: Handler<'memory_export'> = async (call, input) => {
  const pool = await findPool(call, input.pool);
  const visibility = input.private ? undefined : 'shared';
  const scope = memoryScope(call, { poolId: pool.id, status: input.history ? 'all' : 'active', visibility });
  // The record that admits a repository's code means nothing without that code.
  const wanted = call.db
    .selectFrom('memory')
    .select(['id', 'frontMatter'])
    .where(scope)
    .where('kind', '<>', 'repository');
  const { rows, next_cursor } = await pageById(wanted, 'id', 'asc', input);
  const memories = await loadMemories(
    call,
    rows.map(({ id }) => id),
  );

  // An export is passed on, so it names no private memory unless it holds those.
  const linked = memories.flatMap((memory) => [
    ...memory.supersedes,
    ...memory.superseded_by,
    ...memory.disputed_by,
  ]);
  const shown = memoryScope(call, { poolId: pool.id, status: 'all', visibility });
  const named = await call.db
    .selectFrom('memory')
    .select('id')
    .where(sql<boolean>`${shown} and ${isAnyOf('id', linked)}`)
    .execute();
  const mayName = new Set(named.map(({ id }) => id));
  const frontMatter = new Map(rows.map((row) => [row.id, row.frontMatter]));
  return {
    notices: QUOTED,
    pool: pool.name,
    memories: memories.map((memory) => ({
      ...memory,
      supersedes: memory.supersedes.filter((id) => mayName.has(id)),
      superseded_by: memory.superseded_by.filter((id) => mayName.has(id)),
      disputed_by: memory.disputed_by.filter((id) => mayName.has(id)),
      front_matter: frontMatter.get(memory.id) ?? null,
    })),
    next_cursor,
  };
};

export const IMPORT_HANDLERS = {
  import_start: importStart,
  import_upload: importUpload,
  import_run: importRun,
  import_get: importGet,
  import_list: importList,
  import_undo: importUndo,
  import_publish: importPublish,
  memory_export: memoryExport,
};
