import { closeProposal } from '@lorepool/memories';
import type { Db, Row, Signature } from '@lorepool/store';
import { sql } from 'kysely';
import type { Ballot } from '../commands/ballot';
import { commitBatch } from './commit';
import { isFresh } from './freshness';
import { loadById } from './shelf';
import { loadSteps } from './steps';

/** Undefined if the proposal is no batch's. */
export async function batchBallot(trx: Db, proposal: Row<'proposal'>): Promise<Ballot | 'stale' | undefined> {
  const batch = await trx
    .selectFrom('importBatch')
    .selectAll()
    .where('proposalId', '=', proposal.id)
    .executeTakeFirst();
  if (batch === undefined) return undefined;
  if (!(await isFresh(trx, batch))) return 'stale';
  const targets = await loadById(
    trx,
    (await loadSteps(trx, batch.id)).map(({ targetId }) => targetId),
  );
  return {
    targets: [...targets.values()],
    opponents: [],
    async commit(by: Signature): Promise<string | undefined> {
      const results = await commitBatch(trx, batch, proposal.acceptOrder);
      await sql`
        update proposal_change set result_id = (${JSON.stringify(results)}::jsonb ->> position)
        where proposal_id = ${proposal.id}`.execute(trx);
      await closeProposal(trx, proposal, 'approved', by);
      return results[0] ?? undefined;
    },
  };
}
