// What is to become of one commit of a batch.
import type { CommitInput } from '@lorepool/contract';
import type { MemoryRow } from '@lorepool/memories';
import { routeOfChange, strictest } from '@lorepool/policy';
import { isAnyOf, type Route } from '@lorepool/store';
import { wasErased } from '../forgetting/marks';
import { findMemory } from '../lookups';
import type { Work } from '../pipeline/command';
import { findHeld, findVersions, recordsOf, type Held } from './records';

export type Plan =
  /** With no id, it was erased, or is to be sent again once its earlier version has been decided on. */
  | { state: Held['state']; id?: string }
  | { state: 'new'; route: Route; target?: MemoryRow; withdraws?: string };

interface Age {
  committedAt: Date;
  amends: string[];
}

export const ageOf = ({ committed_at, authored_at, amends }: CommitInput): Age => ({
  committedAt: new Date(committed_at ?? authored_at),
  amends,
});

/** git's times are whole seconds, and an amend may come within one. */
export function isOlder(commit: CommitInput, other: Age): boolean {
  return ageOf(commit).committedAt < other.committedAt || other.amends.includes(commit.commit);
}

export async function planOf(
  work: Work,
  commit: CommitInput,
  { text, route, again }: { text: string; route: Route; again: boolean },
): Promise<Plan> {
  const poolId = work.pool.id;
  const [same] = await findHeld(work, recordsOf(work, poolId, isAnyOf('hash', [commit.commit])), again);
  if (same) return same;
  if (await wasErased(work, text)) return { state: 'known' };

  const versions = await findVersions(work, poolId, commit, again);
  const [best] = versions;
  if (best === undefined) return { state: 'new', route };
  const retired = best.state === 'known' && !best.isActive;
  if (retired || versions.some((version) => version.state !== 'declined' && isOlder(commit, version)))
    return best;

  // A rebase does not overturn a rejection, but a better message may.
  if (best.state === 'declined' && (await textOf(work, best)) === text) return best;

  const waiting = versions.find(({ state }) => state === 'waiting');
  const withdraws = waiting && (await soleProposalOf(work, waiting));
  if (waiting && withdraws === undefined) return { state: 'waiting' };
  if (!best.isActive) return { state: 'new', route, withdraws };

  const target = await findMemory(work, best.id);
  // Where a new record would be private, it cannot take the place of a published one.
  if (target.visibility === 'shared' && route === 'private') return best;
  return { state: 'new', route: strictest(route, routeOfChange(work.access, target)), target, withdraws };
}

async function textOf({ db }: Work, { id }: Held): Promise<string> {
  return (await db.selectFrom('memory').select('text').where('id', '=', id).executeTakeFirstOrThrow()).text;
}

/** The caller's proposal that holds this draft and nothing else. */
async function soleProposalOf({ db, access }: Work, { id }: Held): Promise<string | undefined> {
  const changes = await db
    .selectFrom('memory')
    .innerJoin('proposal', 'proposal.id', 'memory.proposalId')
    .innerJoin('proposalChange', 'proposalChange.proposalId', 'proposal.id')
    .select('proposal.id')
    .where('memory.id', '=', id)
    .where(access.filter('withdraw', 'Proposal', 'proposal'))
    .limit(2)
    .execute();
  return changes.length === 1 ? changes[0]?.id : undefined;
}
