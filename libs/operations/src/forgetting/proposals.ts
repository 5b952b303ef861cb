import { closeProposal } from '@lorepool/memories';
import { isAnyOf, type Db, type Filter, type Signature } from '@lorepool/store';
import { sql } from 'kysely';
import { allIdsOf, idsOf, type Selection } from './selection';

/** On the table `proposal_change`. */
function names(column: 'targets' | 'premises', ids: string[]): Filter {
  return sql`exists (select from jsonb_array_elements(${sql.ref(column)}) named where named ->> 'id' = any(${ids}))`;
}

/** On the table `proposal_change`: it shows one of the texts. */
function shows(selection: Selection): Filter {
  const ids = allIdsOf(selection);
  return sql`(${isAnyOf('proposalId', selection.proposalIds)} or ${isAnyOf('draftId', ids)}
    or ${isAnyOf('resultId', ids)} or ${names('targets', ids)})`;
}

/** On the table `proposal`. */
export function losesText(selection: Selection): Filter {
  return sql`(proposal.pool_id = ${selection.poolId}
    and exists (select from proposal_change where proposal_id = proposal.id and ${shows(selection)}))`;
}

/** A proposal keeps its votes and its outcome. Its reasons go, as they are about the text. */
export async function clearProposals(trx: Db, by: Signature, selection: Selection): Promise<void> {
  const ids = allIdsOf(selection);
  const reliesOnIt = sql<boolean>`exists (select from proposal_change
    where proposal_id = proposal.id and (${isAnyOf('originalId', ids)} or ${names('premises', ids)}))`;
  const pending = await trx
    .selectFrom('proposal')
    .selectAll()
    .where((is) => is.and({ poolId: selection.poolId, status: 'pending' }))
    .where((is) => is.or([losesText(selection), reliesOnIt]))
    .execute();
  for (const proposal of pending) await closeProposal(trx, proposal, 'stale', by);

  // The fingerprint is a plain hash of the text and its key.
  const cleared = idsOf(
    await trx
      .updateTable('proposal')
      .set({ fingerprint: sql`id` })
      .where(losesText(selection))
      .returning('id')
      .execute(),
  );
  await trx.updateTable('vote').set({ reason: null }).where(isAnyOf('proposalId', cleared)).execute();
  await trx
    .updateTable('proposalChange')
    .set({ reason: null })
    .where(isAnyOf('proposalId', cleared))
    .where(shows(selection))
    .execute();
}
