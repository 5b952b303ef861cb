// How often a memory is recalled, so that conflicts in what agents really read come first.
import type { Memory } from '@lorepool/contract';
import { insertion, UNSYNCED, type Db } from '@lorepool/store';
import { sql, type Expression, type RawBuilder } from 'kysely';

const REMEMBERED_DAYS = 30;
/** Five recalls as the first result outweigh the whole range of confidences that are reported. */
const RECALL_WEIGHT = 0.1;

/** `results` come best first. A lower place counts for less, among a pool's own: a private result shifts no shared one. */
export async function recordRecall(db: Db, results: Memory[]): Promise<void> {
  if (results.length === 0) return;
  const rows = results.map(({ id, pool, visibility }, index) => {
    const ahead = results
      .slice(0, index)
      .filter((other) => other.pool === pool && other.visibility === visibility);
    return { memoryId: id, weight: 1 / (ahead.length + 1) ** 2 };
  });
  await sql`${insertion('recall', rows)} where ${UNSYNCED}`.execute(db);
}

/** What recalls add to a conflict's confidence, for its place within a severity, as it stood at `at`. */
export function recallBonus(memoryIds: Expression<unknown>[], at: Date): RawBuilder<number> {
  return sql`(select ${sql.lit(RECALL_WEIGHT)} * ln(1 + coalesce(sum(weight::numeric), 0)) from recall
    where memory_id in (${sql.join(memoryIds)})
      and at between ${at}::timestamptz - make_interval(days => ${REMEMBERED_DAYS}) and ${at})::float8`;
}

/** A day late, so that no page of a list that is being read can change. */
export async function forgetOldRecalls(db: Db): Promise<void> {
  await db
    .deleteFrom('recall')
    .where('at', '<', sql<Date>`now() - make_interval(days => ${REMEMBERED_DAYS + 1})`)
    .execute();
}
