// Holds an upload against the state of its source.
import { isAnyOf, type Db, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import { erasedAmong } from '../forgetting/marks';
import type { BatchRow } from './batches';
import { differencesIn, type Differences } from './differences';
import { findRenamed } from './missing-files';
import { loadKnown, loadLiveLines, loadTwins, onShelf } from './shelf';

export type Version = Pick<Row<'importFile'>, 'path' | 'state' | 'hash' | 'replaces'>;

export interface Plan extends Differences {
  /** The files that have changed or gone. */
  versions: Version[];
  /** The hashes of what the files say, and someone has erased. */
  erased: string[];
  /** Whether a path is among those that were given, or was renamed to one. */
  covers: (path: string) => boolean;
}

export async function planBatch(db: Db, batch: BatchRow, missing: string[] = []): Promise<Plan> {
  const { id, sourceId, shelf } = batch;
  const given = await findVersions(db, batch);
  const touched = new Set(given.versions.map(({ path }) => path));
  const uploaded = db.selectFrom('importLine').selectAll().where('batchId', '=', id);
  const said = (await uploaded.orderBy('path').orderBy('position').execute()).filter(({ path }) =>
    touched.has(path),
  );
  const renamed = await findRenamed(
    db,
    batch,
    missing.filter((path) => !given.covers(path)),
    said,
  );
  const versions = [...given.versions, ...[...renamed].map(([path, batchId]) => deletion({ path, batchId }))];
  const covers = (path: string): boolean => renamed.has(path) || given.covers(path);
  for (const path of renamed.keys()) touched.add(path);
  const paths = [...touched];
  const erased = await erasedAmong(
    db,
    { poolId: batch.poolId, personId: batch.authorId, route: batch.route },
    said.map(({ textHash }) => textHash),
  );
  const now = said.filter(({ textHash }) => !erased.has(textHash));

  const homed = await loadKnown(
    db,
    sql`id = any(array(select memory_id from imported_memory where source_id = ${sourceId} and ${isAnyOf('path', paths)}))`,
  );
  const earlier = [...new Set(versions.flatMap(({ replaces }) => replaces ?? []))];
  const before = await loadLiveLines(
    db,
    shelf,
    sql`${isAnyOf('batchId', earlier)} and ${isAnyOf('path', paths)}`,
  );
  const hashes = homed.map(({ textHash }) => textHash);
  const alike = await loadLiveLines(db, shelf, sql`history is null and ${isAnyOf('textHash', hashes)}`);
  const exported = batch.route === 'private' ? now.filter(({ item }) => item?.exported) : [];

  const differences = differencesIn({
    sourceId,
    now,
    before,
    partial: new Set(versions.filter(({ state }) => state === 'partial').map(({ path }) => path)),
    homed,
    elsewhere: alike.filter((line) => line.sourceId !== sourceId || !touched.has(line.path)),
    twins: await loadTwins(db, onShelf(batch), now),
    sharedTwins: await loadTwins(db, onShelf({ ...batch, route: 'shared' }), exported),
  });
  const keptRetired = differences.keptRetired + erased.size;
  return { ...differences, keptRetired, erased: [...erased], versions, covers };
}

function deletion({ path, batchId }: Pick<Row<'importFile'>, 'path' | 'batchId'>): Version {
  return { path, state: 'read', hash: null, replaces: batchId };
}

async function findVersions(db: Db, { id, sourceId }: BatchRow): Promise<Pick<Plan, 'versions' | 'covers'>> {
  const files = db.selectFrom('importFile').select(['path', 'state', 'hash', 'batchId']);
  const listed = new Map((await files.where('batchId', '=', id).execute()).map((file) => [file.path, file]));
  const live = await files.where((is) => is.and({ sourceId, live: true })).execute();
  const liveAt = new Map(live.map((file) => [file.path, file]));
  const statesOver = (path: string): (string | undefined)[] =>
    ['.', ...path.split('/').map((_, depth, parts) => parts.slice(0, depth + 1).join('/'))].map(
      (above) => listed.get(above)?.state,
    );
  const isGone = (path: string): boolean =>
    statesOver(path).includes('folder') &&
    statesOver(path).every((state) => state === undefined || state === 'folder');

  const changed = [...listed.values()]
    .filter(({ path, hash }) => hash !== null && hash !== liveAt.get(path)?.hash)
    .map(({ path, state, hash }): Version => ({
      path,
      state,
      hash,
      replaces: liveAt.get(path)?.batchId ?? null,
    }));
  const gone = live.filter(({ path, hash }) => hash !== null && isGone(path)).map(deletion);
  return { versions: [...changed, ...gone], covers: (path) => statesOver(path).some(Boolean) };
}

/** Keeps of the upload only what will become the source's state, and none of its text. */
export async function saveVersions(
  db: Db,
  { id, sourceId, shelf }: BatchRow,
  { versions, echoes, erased }: Plan,
): Promise<void> {
  const paths = versions.map(({ path }) => path);
  await sql`delete from import_file where batch_id = ${id} and not ${isAnyOf('path', paths)}`.execute(db);
  await sql`
    insert into import_file (batch_id, source_id, shelf, path, state, hash, replaces)
    select ${id}, ${sourceId}, ${shelf}, * from jsonb_to_recordset(${JSON.stringify(versions)})
      as (path text, state text, hash text, replaces text)
    on conflict (batch_id, path) do update set replaces = excluded.replaces, hash = excluded.hash`.execute(
    db,
  );
  await sql`
    delete from import_line where batch_id = ${id} and (${isAnyOf('textHash', erased)} or (path, position) in (
      select * from unnest(${echoes.map(({ path }) => path)}::text[], ${echoes.map(({ position }) => position)}::int[])))`.execute(
    db,
  );
  await db.updateTable('importLine').set({ item: null }).where('batchId', '=', id).execute();
}
