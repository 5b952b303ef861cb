// What has been accepted and not yet done, dead letters included.
import { LoreError } from '@lorepool/contract';
import { isAnyOf, type Db, type Outcome, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import { losesText } from './proposals';
import { allIdsOf, hashesIn, idsOf, reachOf, type Selection } from './selection';

const REFUSAL: Outcome = {
  status: 'refused',
  error: new LoreError(
    'not_current',
    'Something that this change holds or names was erased before it could commit.',
    {
      hint: 'Nothing was changed. If the rest is still wanted, send it again.',
    },
  ).toBody(),
};

/** The unanswered commands that hold one of the texts, or are about one. */
export async function findQueued(
  db: Db,
  selection: Selection,
): Promise<Pick<Row<'command'>, 'id' | 'personId'>[]> {
  const commands = await db
    .selectFrom('command')
    .select(['id', 'personId', 'route', 'input'])
    .where('poolId', '=', selection.poolId)
    .where('outcome', 'is', null)
    .execute();
  if (commands.length === 0) return [];

  const ids = allIdsOf(selection);
  const { rows: about } = await sql<{ id: string }>`
    select id from proposal where ${losesText(selection)}
    union all select id from conflict where ${isAnyOf('aId', ids)} or ${isAnyOf('bId', ids)}`.execute(db);
  const named = new Set<unknown>([...ids, ...idsOf(about)]);
  const reaches = reachOf(selection);
  return commands.filter((command) => {
    const { id, expected_id: expectedId }: { id?: string; expected_id?: string } = command.input ?? {};
    return (
      named.has(id) || named.has(expectedId) || hashesIn(command.input).some((hash) => reaches(hash, command))
    );
  });
}

/** A service that is at work on one finds it answered once it has the pool's lock, and commits nothing. */
export async function refuseCommands(trx: Db, ids: string[]): Promise<void> {
  await trx
    .updateTable('command')
    .set({ outcome: JSON.stringify(REFUSAL), input: null })
    .where(isAnyOf('id', ids))
    .where('outcome', 'is', null)
    .execute();
  await dropJobs(trx, ids);
}

export async function clearQueuedWork(trx: Db, selection: Selection): Promise<void> {
  const ids = allIdsOf(selection);
  await refuseCommands(trx, idsOf(await findQueued(trx, selection)));
  await dropJobs(trx, ids);

  const plans = await trx.selectFrom('plan').selectAll().where('poolId', '=', selection.poolId).execute();
  const reaches = reachOf(selection);
  const holding = plans.filter(({ personId, ...plan }) =>
    hashesIn(plan).some((hash) => reaches(hash, { personId, route: 'shared' })),
  );
  await trx
    .deleteFrom('plan')
    .where(isAnyOf('id', idsOf(holding)))
    .execute();
  await sql`
    update plan set clashes = (
      select coalesce(jsonb_agg(clash), '[]') from jsonb_array_elements(clashes) clash where clash ->> 'memoryId' <> all(${ids}))
    where pool_id = ${selection.poolId} and clashes is not null`.execute(trx);
}

/** With a job goes its last error, which may quote what it failed on. */
async function dropJobs(trx: Db, refs: string[]): Promise<void> {
  await trx.deleteFrom('outbox').where(isAnyOf('ref', refs)).execute();
}
