import { LIMITS, type Proposal } from '@lorepool/contract';
import { expiryOf } from '@lorepool/memories';
import { isAnyOf, type Filter, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import type { Reader } from '../call';
import { isEditable } from '../commands/proposal-edit';
import { found } from '../lookups';
import { loadConflicts, readableConflicts } from './conflicts';
import { authorOf, contentView, nameOf } from './shared';

interface Window {
  offset?: number;
  limit?: number;
}

/** `proposals` were read through the policy's filter. All that hangs from them is shared text. */
export async function proposalViews(
  reader: Reader,
  proposals: Row<'proposal'>[],
  window: Window = {},
): Promise<Proposal[]> {
  const { db } = reader;
  const ids = proposals.map(({ id }) => id);
  const changes = await db
    .selectFrom('proposalChange')
    .selectAll()
    .where(isAnyOf('proposalId', ids))
    .where(changesIn(window))
    .orderBy('position')
    .execute();
  const changesOf = ({ id }: Row<'proposal'>): typeof changes =>
    changes.filter(({ proposalId }) => proposalId === id);
  const draftIds = changes.flatMap(({ draftId }) => draftId ?? []);
  const tallies = await db
    .selectFrom('proposalChange')
    .select(({ fn }) => ['proposalId', 'action', fn.countAll<number>().as('count')])
    .where(isAnyOf('proposalId', ids))
    .groupBy(['proposalId', 'action'])
    .execute();
  const talliesOf = ({ id }: Row<'proposal'>): typeof tallies =>
    tallies.filter(({ proposalId }) => proposalId === id);

  // Read before the conflicts, so that `checked` never runs ahead of them.
  const rows = await loadStates(reader, ids);
  const allDrafts = sql`array(select draft_id from proposal_change where ${isAnyOf('proposalId', ids)})`;
  const conflicts = await loadConflicts(
    reader,
    sql`(conflict.a_id = any(${allDrafts}) or conflict.b_id = any(${allDrafts})) and ${readableConflicts(reader, { drafts: true })}`,
  );
  const memories = await db
    .selectFrom('memory')
    .selectAll()
    .select(nameOf('person', 'memory.authorId').as('author'))
    .where(isAnyOf('id', [...draftIds, ...changes.flatMap(({ targets }) => targets.map(({ id }) => id))]))
    .execute();
  const memoryOf = (id: string): (typeof memories)[number] =>
    found(
      memories.find((memory) => memory.id === id),
      'memory',
    );
  const votes = await db
    .selectFrom('vote')
    .selectAll()
    .select(nameOf('person', 'vote.personId').as('user'))
    .where(isAnyOf('proposalId', ids))
    .orderBy('at')
    .execute();

  return rows.map((row) => ({
    id: row.id,
    pool: row.pool,
    status: row.status,
    author: authorOf(row),
    created_at: row.createdAt.toISOString(),
    closed_at: row.closedAt?.toISOString() ?? null,
    required_approvals: row.requiredApprovals,
    changes: changesOf(row).map(({ action, draftId, targets, reason, resultId }) => ({
      action,
      memory: draftId === null ? null : contentView(memoryOf(draftId)),
      targets: targets.map(({ id }) => ({ id, text: memoryOf(id).text, author: authorOf(memoryOf(id)) })),
      reason,
      id: resultId,
    })),
    change_count: talliesOf(row).reduce((sum, { count }) => sum + count, 0),
    change_summary: Object.fromEntries(talliesOf(row).map(({ action, count }) => [action, count])),
    batch: row.batch,
    votes: votes
      .filter(({ proposalId }) => proposalId === row.id)
      .map(({ user, approve, reason, at, supersede }) => ({
        user,
        approve,
        reason,
        at: at.toISOString(),
        supersede,
      })),
    conflicts: conflicts.filter(({ a, b }) => a.id === row.id || b.id === row.id),
    checked: row.checked,
    expires_at: (row.status === 'pending' ? expiryOf(row, row)?.toISOString() : null) ?? null,
    allowed: allowedOn(
      reader,
      row,
      row.batch === null && isEditable(talliesOf(row)) && talliesOf(row)[0]?.count === 1,
    ),
  }));
}

/** Unless a limit is given, only imports and commits are cut short: clients count on all the changes of the others. */
function changesIn({ offset = 0, limit }: Window): Filter {
  const onPage = sql`position - ${offset} < ${limit ?? LIMITS.proposalChanges}`;
  const isWhole = sql`not exists (select from import_batch where proposal_id = proposal_change.proposal_id)
    and not exists (select from memory where id = draft_id and kind = 'commit')`;
  return sql`(position >= ${offset} and (${onPage} or (${sql.lit(limit === undefined)} and ${isWhole})))`;
}

function allowedOn({ access }: Reader, proposal: Row<'proposal'>, editable: boolean): Proposal['allowed'] {
  if (proposal.status !== 'pending') return [];
  return (['approve', 'reject', 'edit', 'withdraw'] as const).filter(
    (action) => access.can(action, 'Proposal', proposal) && (action !== 'edit' || editable),
  );
}

type ProposalState = Row<'proposal'> & {
  pool: string;
  author: string;
  requiredApprovals: number;
  proposalExpiryDays: number | null;
  checked: boolean;
  batch: Proposal['batch'];
};

function loadStates({ db }: Reader, ids: string[]): Promise<ProposalState[]> {
  // A draft meets later shared memories in their comparison, so it waits for those as well as its own.
  const checked = sql<boolean>`(
    select count(*) = 0 or (bool_and(draft.checked) and min(draft.seq) >= (
      select coalesce(max(seq), 0) from memory waiting
      where waiting.pool_id = proposal.pool_id and not waiting.checked and waiting.visibility = 'shared'
        and waiting.status = 'active' and not waiting.checked_as_draft))
    from memory draft where draft.status = 'proposed'
      and draft.id = any(array(select draft_id from proposal_change where proposal_id = proposal.id)))`;
  const batch = sql<Proposal['batch']>`(
    select jsonb_build_object('id', id, 'kind', kind, 'source', source) from import_batch where proposal_id = proposal.id)`;
  return db
    .selectFrom('proposal')
    .innerJoin('pool', 'pool.id', 'proposal.poolId')
    .selectAll('proposal')
    .select([
      'pool.name as pool',
      'requiredApprovals',
      'proposalExpiryDays',
      nameOf('person', 'authorId').as('author'),
      checked.as('checked'),
      batch.as('batch'),
    ])
    .where(isAnyOf('proposal.id', ids))
    .orderBy('proposal.id')
    .execute();
}
