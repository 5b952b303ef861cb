import { FEEDBACK_VERDICTS, type Citation, type Memory } from '@lorepool/contract';
import { mayChange } from '@lorepool/policy';
import type { Row } from '@lorepool/store';
import { sql } from 'kysely';
import type { Handler, Reader } from '../call';
import { findStale } from '../code/stale';
import { findCommitLinks } from '../commits/links';
import { findMemory, found } from '../lookups';
import { withStatusChanges } from '../queries/memories';
import { loadConflictsOf } from '../views/conflicts';
import { loadMemories } from '../views/memories';
import { nameOf, QUOTED } from '../views/shared';
import { webLinkOf } from './web-link';

export const resolveCitation: Handler<'resolve_citation'> = async (call, { id }) => {
  const row = await findMemory(call, id);
  const [record] = await withStatusChanges(call.db, await loadMemories(call, [id]));
  const { status_changes, ...memory } = found(record, 'memory');
  const links = await findCommitLinks(call, [id]);
  return {
    notices: QUOTED,
    memory,
    link: webLinkOf(memory.source),
    status_changes,
    approvals: await approvalsOf(call, row),
    current: memory.status === 'superseded' ? await activeHeirsOf(call, id) : [],
    conflicts: await loadConflictsOf(call, [id], { drafts: false }),
    linked: await loadMemories(
      call,
      links.map(({ commitId, memoryId }) => (commitId === id ? memoryId : commitId)),
    ),
    possibly_stale: (await findStale(call, [memory])).get(id) ?? [],
    feedback: await countVerdicts(call, id),
    allowed: allowedOn(call, row),
  };
};

async function approvalsOf(
  { db, access }: Reader,
  { proposalId }: Row<'memory'>,
): Promise<Citation['approvals']> {
  const votes = await db
    .selectFrom('vote')
    .innerJoin('proposal', 'proposal.id', 'vote.proposalId')
    .select([nameOf('person', 'vote.personId').as('user'), 'vote.at'])
    .where('proposal.id', '=', proposalId)
    .where('approve', '=', true)
    .where(access.filter('read', 'Proposal', 'proposal'))
    .orderBy('vote.at')
    .execute();
  return votes.map(({ user, at }) => ({ user, at: at.toISOString() }));
}

/** However many successors and published copies lie between. */
async function activeHeirsOf(reader: Reader, id: string): Promise<Memory[]> {
  const { rows } = await sql<{ id: string }>`
    with recursive line (id, status, published_as) as (
      select id, status, published_as from memory where id = ${id}
      union
      select memory.id, memory.status, memory.published_as from line
      cross join lateral (
        select successor_id as id from succession where predecessor_id = line.id union select line.published_as) heir
      join memory on memory.id = heir.id
      where line.status = 'superseded' and ${reader.access.filter('read', 'Memory', 'memory')})
    select id from line where status = 'active' order by id`.execute(reader.db);
  return loadMemories(
    reader,
    rows.map((row) => row.id),
  );
}

async function countVerdicts({ db, access }: Reader, memoryId: string): Promise<Citation['feedback']> {
  const standing = await db
    .selectFrom('feedback')
    .select(['personId', 'verdict'])
    .where('memoryId', '=', memoryId)
    .where('dismissedBy', 'is', null)
    .execute();
  const [useful = 0, wrong = 0, outdated = 0] = FEEDBACK_VERDICTS.map(
    (wanted) => standing.filter(({ verdict }) => verdict === wanted).length,
  );
  const mine = standing.find(({ personId }) => personId === access.actor.id)?.verdict ?? null;
  return { useful, wrong, outdated, mine };
}

function allowedOn({ access }: Reader, memory: Row<'memory'>): Citation['allowed'] {
  const may = {
    rate: access.can('rate', 'Memory', memory),
    change: mayChange(access, memory),
    read_reports: access.can('inspect', 'Memory', memory),
  };
  return (['rate', 'change', 'read_reports'] as const).filter((action) => may[action]);
}
