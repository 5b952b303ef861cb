// What a person leaves besides memories and proposals.
import { hasName, isAnyOf, now, type Db, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import type { Counts } from './counts';
import { refuseCommands } from './queued-work';
import { allIdsOf, idsOf, type Selection } from './selection';

/** Adds what goes whatever it is about. */
export async function countOwnWork(
  db: Db,
  personId: string,
  selections: Selection[],
  counts: Counts,
): Promise<Counts> {
  const verdicts = await db
    .selectFrom('feedback')
    .select('id')
    .where('personId', '=', personId)
    .where((is) => is.not(isAnyOf('memoryId', selections.flatMap(allIdsOf))))
    .execute();
  return {
    ...counts,
    feedback: counts.feedback + verdicts.length,
    queued_commands: (await findUnanswered(db, personId)).length,
  };
}

export async function deleteOwnWork(trx: Db, personId: string): Promise<void> {
  await refuseCommands(trx, await findUnanswered(trx, personId));
  for (const table of ['feedback', 'capture', 'plan', 'commitLink'] as const)
    await trx.deleteFrom(table).where('personId', '=', personId).execute();
  const tokens = trx.selectFrom('token').select('id').where('personId', '=', personId);
  for (const table of ['given', 'speaker'] as const)
    await trx.deleteFrom(table).where('tokenId', 'in', tokens).execute();
  await trx
    .updateTable('commitVersion')
    .set({ workTree: null, writtenFrom: null, writtenTo: null })
    .where('personId', '=', personId)
    .execute();
  await trx
    .deleteFrom('codeIndex')
    .where('makerId', '=', personId)
    .where('admissionHash', 'is', null)
    .execute();

  // A batch that the team has is the state of a source, which the next import starts from.
  const batches = trx
    .selectFrom('importBatch')
    .select('id')
    .where('authorId', '=', personId)
    .where((is) => is('route', '=', 'private').or('status', 'not in', ['stored', 'undone']));
  await trx.updateTable('importBatch').set({ subjectId: null }).where('subjectId', 'in', batches).execute();
  await trx.deleteFrom('importBatch').where('id', 'in', batches).execute();
}

/** What they gave for retiring, voting and dismissing. Only the audit trail knows who gave the last. */
export async function clearReasonsOf(trx: Db, personId: string): Promise<void> {
  for (const table of ['statusChange', 'vote'] as const)
    await trx.updateTable(table).set({ reason: null }).where('personId', '=', personId).execute();
  await sql`
    with last as (
      select distinct on (target_id) target_id, actor_id from audit
      where action in ('conflict_dismissed', 'conflict_reopened') order by target_id, id desc)
    update conflict set status_reason = null
    where id not in (select target_id from last where actor_id <> ${personId}) and (pool_id, status_reason) in (
      select pool_id, status_reason from conflict join last on target_id = conflict.id where actor_id = ${personId})`.execute(
    trx,
  );
}

/** A newcomer who takes the name is another person, with another id. */
export async function anonymise(
  trx: Db,
  { id, name: oldName, erasedAt }: Row<'person'>,
): Promise<Row<'person'>> {
  const name = `erased-${id.slice(-10)}`;
  await trx.updateTable('token').set({ label: null }).where('personId', '=', id).execute();
  for (const table of ['memory', 'proposal', 'importBatch'] as const)
    await trx
      .updateTable(table)
      .set({ tokenLabel: null })
      .where('authorId', '=', id)
      .where('tokenLabel', 'is not', null)
      .execute();
  await trx.updateTable('audit').set({ tokenLabel: null }).where('actorId', '=', id).execute();

  const invites = await trx
    .updateTable('invite')
    .set({ name })
    .where(hasName('name', oldName))
    .returning('id')
    .execute();
  await sql`
    update audit set details = details || jsonb_build_object('name', ${name}::text)
    where ${isAnyOf('targetId', idsOf(invites))} and details ->> 'name' is not null`.execute(trx);
  return trx
    .updateTable('person')
    .set({ name, erasedAt: erasedAt ?? now })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

async function findUnanswered(db: Db, personId: string): Promise<string[]> {
  const commands = db.selectFrom('command').select('id').where('personId', '=', personId);
  return idsOf(await commands.where('outcome', 'is', null).execute());
}
