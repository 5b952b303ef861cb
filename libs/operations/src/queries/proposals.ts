import type { Handler } from '../call';
import { findPool, findProposal, found } from '../lookups';
import { pageById } from '../paging';
import { proposalViews } from '../views/proposals';
import { QUOTED } from '../views/shared';

export const proposalList: Handler<'proposal_list'> = async (call, { pool, status, mine, ...page }) => {
  const inPool = call.db
    .selectFrom('proposal')
    .selectAll()
    .where('poolId', '=', (await findPool(call, pool)).id)
    .where(call.access.filter('read', 'Proposal', 'proposal'))
    .$if(mine === true, (query) => query.where('authorId', '=', call.access.actor.id));
  const { rows, next_cursor } = await pageById(
    status === 'all' ? inPool : inPool.where('status', '=', status),
    'id',
    'asc',
    page,
  );
  return { notices: QUOTED, proposals: await proposalViews(call, rows), next_cursor };
};

export const proposalGet: Handler<'proposal_get'> = async (call, { id, ...window }) => {
  const [proposal] = await proposalViews(call, [await findProposal(call, id)], window);
  return { notices: QUOTED, proposal: found(proposal, 'proposal') };
};
