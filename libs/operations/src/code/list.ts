import { fingerprintOf } from '@lorepool/code';
import type { CodeIndex } from '@lorepool/contract';
import type { Db } from '@lorepool/store';
import type { Handler } from '../call';
import { findPool } from '../lookups';
import { pageById, toPage } from '../paging';
import { countChunks } from './backlog';
import { findTarget, knownIndexes, type IndexRow } from './indexes';

const MANIFEST_PAGE = 5000;

export const codeList: Handler<'code_list'> = async (call, { pool, ...page }) => {
  const known = knownIndexes(call, (await findPool(call, pool)).id);
  const { rows, next_cursor } = await pageById(known, 'id', 'asc', page);
  const indexes: CodeIndex[] = [];
  for (const row of rows) indexes.push(await indexView(call.db, row));
  return { indexes, next_cursor };
};

export const codeManifest: Handler<'code_manifest'> = async (call, { pool, cursor, ...name }) => {
  const index = await findTarget(call, (await findPool(call, pool)).id, name);
  if (index === undefined) return { index: null, files: [], next_cursor: null };
  const files = await call.db
    .selectFrom('codeFile')
    .select(['path', 'hash'])
    .where('indexId', '=', index.id)
    .where('path', '>', cursor ?? '')
    .orderBy('path')
    .limit(MANIFEST_PAGE + 1)
    .execute();
  const { rows, next_cursor } = toPage(files, MANIFEST_PAGE, ({ path }) => path);
  return { index: cursor === undefined ? await indexView(call.db, index) : null, files: rows, next_cursor };
};

export async function summaryOf(db: Db, indexId: string): Promise<Pick<CodeIndex, 'files' | 'fingerprint'>> {
  const files = await db
    .selectFrom('codeFile')
    .select(['path', 'hash'])
    .where('indexId', '=', indexId)
    .execute();
  return { files: files.length, fingerprint: fingerprintOf(files) };
}

async function indexView(db: Db, index: IndexRow): Promise<CodeIndex> {
  const { id, pool, repo, branch, commit, admission, proposalId } = index;
  return {
    id,
    pool,
    repo,
    branch,
    status: admission ? 'active' : proposalId === null ? 'unfinished' : 'pending',
    visibility: admission?.visibility ?? (proposalId === null ? 'private' : 'shared'),
    memory_id: admission?.id ?? null,
    proposal_id: proposalId,
    commit,
    committed_at: index.committedAt?.toISOString() ?? null,
    refreshed_at: index.refreshedAt?.toISOString() ?? null,
    ...(await summaryOf(db, id)),
    ...(await countChunks(db, id)),
  };
}
