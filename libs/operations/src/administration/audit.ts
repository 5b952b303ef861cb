import type { Handler } from '../call';
import { findPool } from '../lookups';
import { pageById } from '../paging';
import { authorOf, nameOf } from '../views/shared';

export const auditList: Handler<'audit_list'> = async (call, { pool, ...page }) => {
  const { db, access } = call;
  const poolId = pool === undefined ? undefined : (await findPool(call, pool, 'see')).id;
  access.require('inspect', 'Audit');
  const visible = db
    .selectFrom('audit')
    .selectAll()
    .select([
      nameOf('person', 'audit.actorId').as('author'),
      nameOf('person', 'audit.concernsId').$castTo<string | null>().as('user'),
      nameOf('pool', 'audit.poolId').$castTo<string | null>().as('pool'),
    ])
    .where(access.filter('inspect', 'Audit', 'audit'));
  const wanted = poolId === undefined ? visible : visible.where('poolId', '=', poolId);
  const { rows, next_cursor } = await pageById(wanted, 'id', 'desc', page);
  const entries = rows.map((row) => ({
    id: row.id,
    at: row.at.toISOString(),
    action: row.action,
    actor: authorOf(row),
    pool: row.pool,
    user: row.user,
    target_id: row.targetId,
    details: row.details,
  }));
  return { entries, next_cursor };
};
