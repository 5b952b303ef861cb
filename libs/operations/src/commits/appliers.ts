import type { CommitCounts, CommitInput } from '@lorepool/contract';
import { closeProposal, commitChange, embedMemory, proposeChanges } from '@lorepool/memories';
import type { Addition, MemoryChange } from '@lorepool/memories';
import { routeOfRemember, strictest } from '@lorepool/policy';
import type { Outcome } from '@lorepool/store';
import { routed } from '../commands/carry-out';
import { findProposal } from '../lookups';
import type { Applier, Stored, Work } from '../pipeline/command';
import { contentOf } from './content';
import { ageOf, isOlder, planOf } from './plan';
import { saveVersions, type Version } from './versions';

/** One change of a batch: its latest version, and the others that came with it. */
interface Item {
  commit: CommitInput;
  earlier: CommitInput[];
  addition: Addition;
}

const recordCommits: Applier<Stored<'commit_record'>, Item[]> = {
  async prepare(context, { repo, commits }, _command, turn) {
    const items: Item[] = [];
    for (const item of byChange(commits)) {
      const content = contentOf(repo, item.commit);
      items.push({ ...item, addition: { content, passages: await embedMemory(context, content, turn) } });
    }
    return items;
  },

  async apply(work, { again }, items): Promise<Outcome> {
    const { db, access, pool, command } = work;
    const route = strictest(command.route, routeOfRemember(access, pool.id, false));
    const counts: CommitCounts = { recorded: 0, proposed: 0, known: 0, waiting: 0, declined: 0 };
    const versions: Version[] = [];
    const proposed = new Map<Item, MemoryChange>();
    const keep = ({ commit, earlier }: Item, memoryId: string, made: boolean): number =>
      versions.push({ commit, memoryId, made }, ...earlier.map((one) => ({ commit: one, memoryId, made })));

    for (const item of items) {
      const { commit, addition } = item;
      const plan = await planOf(work, commit, { text: addition.content.text, route, again });
      if (plan.state !== 'new') {
        counts[plan.state] += 1 + item.earlier.length;
        if (plan.id !== undefined) keep(item, plan.id, false);
        continue;
      }
      if (plan.withdraws !== undefined)
        await closeProposal(db, await findProposal(work, plan.withdraws), 'withdrawn', access.signature);
      const change = routed(work, plan.route, {
        action: plan.target ? 'supersede' : 'add',
        targets: plan.target ? [plan.target] : [],
        addition,
        reason: plan.target && 'The commit was amended, rebased or cherry-picked.',
      });
      counts.known += item.earlier.length;
      counts[change.route === 'proposed' ? 'proposed' : 'recorded'] += 1;
      if (change.route === 'proposed') proposed.set(item, change);
      else keep(item, (await commitChange(db, change)).memoryId ?? '', true);
    }

    const { proposalId, draftIds } = await propose(work, [...proposed.values()]);
    for (const [position, item] of [...proposed.keys()].entries()) keep(item, draftIds[position] ?? '', true);
    await saveVersions(work, versions);
    return {
      status: proposalId ? 'proposed' : counts.recorded > 0 ? 'stored' : 'duplicate',
      proposalId,
      counts,
    };
  },
};

/** A log that has merged a branch may hold both a commit and its cherry-pick. */
function byChange(commits: CommitInput[]): Omit<Item, 'addition'>[] {
  const items: Omit<Item, 'addition'>[] = [];
  const share = (one: string[], other: string[]): boolean => one.some((part) => other.includes(part));
  for (const commit of new Map(commits.map((one) => [one.commit, one])).values()) {
    const item = items.find(
      ({ commit: { marks, files } }) =>
        share(marks, commit.marks) && (share(files, commit.files) || !files.length || !commit.files.length),
    );
    if (item === undefined) items.push({ commit, earlier: [] });
    else if (isOlder(commit, ageOf(item.commit))) item.earlier.push(commit);
    else Object.assign(item, { commit, earlier: [...item.earlier, item.commit] });
  }
  return items;
}

async function propose(
  { db }: Work,
  [first, ...rest]: MemoryChange[],
): Promise<{ proposalId?: string; draftIds: (string | null)[] }> {
  if (first === undefined) return { draftIds: [] };
  const { proposalId = '' } = await proposeChanges(db, [first, ...rest]);
  const drafts = await db
    .selectFrom('proposalChange')
    .select('draftId')
    .where('proposalId', '=', proposalId)
    .orderBy('position')
    .execute();
  return { proposalId, draftIds: drafts.map(({ draftId }) => draftId) };
}

export const COMMIT_APPLIERS = { commit_record: recordCommits };
