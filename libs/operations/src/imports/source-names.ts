// One repository can go by several names. Its first commit tells which may be the same.
import type { Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { BatchRow } from './batches';

/**
 * Without a remote a repository has only its folder's name, which a copy or a first push changes, and an ssh alias
 * or a mirror gives it another host. Two that differ in more than the host may be forks, and stay apart.
 */
export async function earlierName(
  db: Db,
  shelf: string,
  name: string,
  firstCommit?: string,
): Promise<string | undefined> {
  const names = await namesWithHistory(db, shelf, firstCommit);
  const onHost = (source: string): string | undefined => /\/.*/.exec(source)?.[0];
  if (names.includes(name)) return name;
  return names.find((other) => !onHost(other) || !onHost(name) || onHost(other) === onHost(name));
}

/** For a source's first import: nothing tells a fork from a repository that was renamed. */
export async function forkNotices(
  db: Db,
  { shelf, source }: BatchRow,
  firstCommit?: string,
): Promise<string[]> {
  const names = await namesWithHistory(db, shelf, firstCommit);
  if (names[0] === undefined || names.includes(source)) return [];
  return [
    `${source} shares its history with ${names[0]}, and is taken for a fork, so neither's edits change the other's memories. ` +
      `If it is the same repository, undo this import and add --source ${names[0]}.`,
  ];
}

async function namesWithHistory(db: Db, shelf: string, firstCommit: string | undefined): Promise<string[]> {
  if (firstCommit === undefined) return [];
  const related = await db
    .selectFrom('importBatch')
    .select('source')
    .distinct()
    .where((is) => is.and({ shelf, status: 'stored' }))
    .where(sql<boolean>`checkout ->> 'first_commit' = ${firstCommit}`)
    .orderBy('source')
    .execute();
  return related.map(({ source }) => source);
}
