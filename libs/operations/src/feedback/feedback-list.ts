import type { Feedback } from '@lorepool/contract';
import { sql } from 'kysely';
import type { Handler } from '../call';
import { findMemory, findPool, found } from '../lookups';
import { pageById } from '../paging';
import { loadMemories } from '../views/memories';
import { authorOf, nameOf, QUOTED } from '../views/shared';
import { countReports, IS_OPEN, readableReports, statusOf } from './reports';

export const feedbackList: Handler<'feedback_list'> = async (call, { pool, memory, status, ...page }) => {
  const { access } = call;
  let wanted = readableReports(call);
  if (pool !== undefined) wanted = wanted.where('poolId', '=', (await findPool(call, pool)).id);
  if (memory !== undefined) wanted = wanted.where('memoryId', '=', (await findMemory(call, memory)).id);
  if (status !== 'all') wanted = wanted.where(IS_OPEN, '=', status === 'open');
  access.require('inspect', 'Memory');

  const query = wanted
    .selectAll('feedback')
    .select([
      nameOf('person', 'feedback.personId').as('author'),
      nameOf('person', 'feedback.dismissedBy').$castTo<string | null>().as('dismisser'),
      sql<boolean>`${access.filter('dismiss', 'Memory', 'memory')}`.as('mayDismiss'),
    ]);
  const { rows, next_cursor } = await pageById(query, 'feedback.id', 'desc', page);
  const memories = await loadMemories(
    call,
    rows.map(({ memoryId }) => memoryId),
  );
  const reports = rows.map((row): Feedback => {
    const reported = found(
      memories.find(({ id }) => id === row.memoryId),
      'memory',
    );
    return {
      id: row.id,
      verdict: row.verdict as Feedback['verdict'],
      reason: row.reason,
      by: authorOf(row),
      at: row.at.toISOString(),
      status: statusOf(row, reported),
      dismissed_by: row.dismisser,
      memory: reported,
      allowed: row.mayDismiss ? ['dismiss'] : [],
    };
  });
  return { notices: QUOTED, reports, total: await countReports(wanted), next_cursor };
};
