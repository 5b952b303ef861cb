import type { CommitInput } from '@lorepool/contract';
import { isAnyOf, type Row } from '@lorepool/store';
import type { Work } from '../pipeline/command';
import { LONGEST_WRITING_MS } from './attribution';
import { relink } from './linking';
import { ageOf } from './plan';

export interface Version {
  commit: CommitInput;
  memoryId: string;
  /** False where the record was there. */
  made: boolean;
}

/** Notes which record each commit went to, and links the person's own commits to their decisions. */
export async function saveVersions(work: Work, versions: Version[]): Promise<void> {
  const { db, access, pool } = work;
  const theirs = await db
    .selectFrom('memory')
    .select('id')
    .where(
      isAnyOf(
        'id',
        versions.map(({ memoryId }) => memoryId),
      ),
    )
    .where((is) => is('authorId', '=', access.actor.id).or(access.filter('change', 'Memory', 'memory')))
    .execute();

  const times: number[] = [];
  for (const { commit, memoryId, made } of versions) {
    const written = commit.written && spanOf(commit.written);
    const record = {
      memoryId,
      marks: made ? commit.marks : [],
      sharesLinks: theirs.some(({ id }) => id === memoryId),
    };
    const key = { poolId: pool.id, personId: access.actor.id, hash: commit.commit };
    await db
      .insertInto('commitVersion')
      .values({ ...key, ...ageOf(commit), ...record, ...written })
      .onConflict((conflict) =>
        conflict
          .constraint('commit_version_pkey')
          .doUpdateSet({ ...ageOf(commit), ...(made && record), ...written }),
      )
      .execute();
    if (written) times.push(written.writtenTo.getTime());
  }
  if (times.length > 0) await relink(work, Math.min(...times) - LONGEST_WRITING_MS, Math.max(...times));
}

function spanOf({ from, to, work_tree: workTree }: NonNullable<CommitInput['written']>): Pick<
  Row<'commitVersion'>,
  'workTree' | 'writtenFrom'
> & {
  writtenTo: Date;
} {
  // git drops the fraction of a second.
  const endOf = (time: string): number => Math.floor(Date.parse(time) / 1000) * 1000 + 999;
  const earliest = endOf(to) - LONGEST_WRITING_MS;
  return {
    workTree,
    writtenFrom: new Date(Math.max(earliest, from === undefined ? earliest : endOf(from))),
    writtenTo: new Date(endOf(to)),
  };
}
