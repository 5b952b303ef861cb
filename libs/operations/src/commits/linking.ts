// A commit and its decisions arrive in either order, so each arrival works out the links around it again.
import { wordsOf } from '@lorepool/search';
import { sql } from 'kysely';
import { capturedBy } from '../conversations/captured';
import type { Work } from '../pipeline/command';
import { decisionsOf, GRACE_MS, LONGEST_WRITING_MS, type Decision, type Writing } from './attribution';

/** More than a day's work. */
const MOST_DECISIONS = 5000;

export function linkCapture(work: Work, capturedAt: Date, turnStartedAt: Date | null): Promise<void> {
  const at = capturedAt.getTime();
  return relink(
    work,
    Math.max(turnStartedAt?.getTime() ?? at - GRACE_MS, at - LONGEST_WRITING_MS),
    at + LONGEST_WRITING_MS,
  );
}

/** For the person's commits that were made between two times. */
export async function relink(work: Work, from: number, to: number): Promise<void> {
  const writings = await findWritings(work, from - LONGEST_WRITING_MS, to + LONGEST_WRITING_MS);
  const commits = writings.filter((writing) => writing.to >= from && writing.to <= to);
  if (commits.length === 0) return;
  const start = Math.min(...commits.map((commit) => commit.from));
  const decisions = await findDecisions(work, new Date(start), new Date(to + LONGEST_WRITING_MS));

  const own = { poolId: work.pool.id, personId: work.access.actor.id };
  for (const commit of commits) {
    const link = { ...own, hash: commit.hash };
    const ids = new Set(decisionsOf(commit, writings, decisions).map(({ id }) => id));
    await work.db
      .deleteFrom('commitLink')
      .where((is) => is.and(link))
      .execute();
    if (ids.size > 0)
      await work.db
        .insertInto('commitLink')
        .values([...ids].map((memoryId) => ({ ...link, memoryId })))
        .execute();
  }
}

async function findWritings(
  { db, access, pool }: Work,
  from: number,
  to: number,
): Promise<(Writing & { hash: string })[]> {
  const rows = await db
    .selectFrom('commitVersion')
    .innerJoin('memory', 'memory.id', 'memoryId')
    .select(['hash', 'workTree', 'writtenFrom', 'writtenTo', 'text', 'paths'])
    .where('commitVersion.poolId', '=', pool.id)
    .where('personId', '=', access.actor.id)
    .where((is) => is.between('writtenTo', new Date(from), new Date(to)))
    .orderBy('writtenTo')
    .execute();
  return rows.map(({ hash, workTree, writtenFrom, writtenTo, text, paths }) => ({
    hash,
    workTree,
    from: Number(writtenFrom),
    to: Number(writtenTo),
    terms: termsOf([text, ...paths].join('\n')),
  }));
}

async function findDecisions(work: Work, from: Date, to: Date): Promise<Decision[]> {
  const [personId, poolId] = [work.access.actor.id, work.pool.id];
  type Row = Omit<Decision, 'at' | 'turnStart' | 'terms'> & {
    text: string;
    at: Date;
    turnStartedAt: Date | null;
  };
  // An import, and the copy that publishes a draft, are no decisions of their time.
  const { rows } = await sql<Row>`
    select memory.id, text, visibility = 'private' as is_private, at, conversation, work_tree, turn_started_at from (
      select memory_id as id, captured_at as at, conversation, work_tree, turn_started_at from capture
      where person_id = ${personId} and pool_id = ${poolId} and text_hash is not null
      union all
      select id, as_of, null, null, null from memory
      where author_id = ${personId} and pool_id = ${poolId} and status in ('active', 'proposed') and source->>'path' is null
        and id not in (select id from ${capturedBy(work, sql`pool_id = ${poolId} and made`)} captured where id is not null)
        and not exists (select from proposal_change where draft_id = memory.id and original_id is not null)) said
    join memory using (id)
    where at between ${from} and ${to} and kind in ('decision', 'rule', 'gotcha', 'fact', 'note')
    order by at desc limit ${MOST_DECISIONS}`.execute(work.db);
  return rows.map(({ text, at, turnStartedAt, ...rest }) => ({
    ...rest,
    at: at.getTime(),
    turnStart: turnStartedAt?.getTime() ?? null,
    terms: termsOf(text),
  }));
}

function termsOf(text: string): Set<string> {
  return new Set(wordsOf(text).flatMap(({ terms, isCommon }) => (isCommon ? [] : terms)));
}
