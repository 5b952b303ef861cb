import { recordAudit, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import { administerPerson } from '../administration/admins';
import { userView } from '../administration/users';
import type { Handler } from '../call';
import { countErasure, NOTHING, sumOf, viewOfAuthor } from './counts';
import { depart, planDeparture } from './departure';
import { erase } from './erase';
import { anonymise, clearReasonsOf, countOwnWork, deleteOwnWork } from './person-traces';
import { MAY_REMAIN, resampleStatistics } from './remains';
import { findFollowers, idsOf, IS_UNAPPROVED, loadEntries, type Selection } from './selection';

const SHARED_STAYS = 'Their shared memories and the reasons that they gave, which were not asked for.';
const NAME_IN_TEXT = "Their name, where it stands in a memory's text or is the author of a recorded commit.";

export const userErase: Handler<'user_erase'> = async (call, { name, shared, dry_run }) => {
  const erased = await administerPerson(call, 'erase', name, async (reader, person) => {
    const { db, access } = reader;
    const departure = await planDeparture(db, person);
    const selections: Selection[] = [];
    let counts = NOTHING;
    for (const poolId of departure.poolIds) {
      const selection = await selectWritings(db, poolId, person.id, shared);
      selections.push(selection);
      counts = sumOf(counts, (await countErasure(db, viewOfAuthor(person.id), selection)).counts);
    }
    counts = await countOwnWork(db, person.id, selections, counts);
    // Totals are all that it tells of private memories, and not without their person being able to see that.
    await recordAudit(db, access.signature, {
      action: dry_run ? 'user_erase_previewed' : 'user_erased',
      area: 'administration',
      concernsId: person.id,
      details: { shared },
    });
    if (dry_run) return { user: userView(person), counts, ...departure.report };

    await depart(reader, departure);
    for (const selection of selections) await erase(db, access.signature, selection);
    await deleteOwnWork(db, person.id);
    if (shared) await clearReasonsOf(db, person.id);
    return { user: userView(await anonymise(db, person)), counts, ...departure.report };
  });
  const statistics = dry_run ? [] : await resampleStatistics(call.db, call.log);
  const mayRemain = [...(shared ? [] : [SHARED_STAYS]), NAME_IN_TEXT, ...MAY_REMAIN, ...statistics];
  return { dry_run, ...erased, may_remain: mayRemain };
};

async function selectWritings(db: Db, poolId: string, authorId: string, shared: boolean): Promise<Selection> {
  const entries = await loadEntries(
    db,
    poolId,
    sql`author_id = ${authorId} and (visibility = 'private' or ${IS_UNAPPROVED} or ${sql.lit(shared)})`,
  );
  const proposals = await db
    .selectFrom('proposal')
    .select('id')
    .where((is) => is.and({ poolId, authorId }))
    .$if(!shared, (query) => query.where('status', '<>', 'approved'))
    .execute();
  return {
    poolId,
    entries,
    followers: await findFollowers(db, poolId, entries),
    proposalIds: idsOf(proposals),
  };
}
