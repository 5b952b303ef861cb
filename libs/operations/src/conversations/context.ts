import { waitFor } from '@lorepool/bus';
import { counted } from '@lorepool/report';
import type { Call, Handler } from '../call';
import { findOtherPools, findPool } from '../lookups';
import { KEYWORDS_ALONE } from '../queries/meaning';
import { loadMemories } from '../views/memories';
import { QUOTED } from '../views/shared';
import { fitBlock, type Section } from './block';
import { findOnTask, findOwn, findRecent, findRules, type Own, type PoolIds } from './relevant';
import { disputeItems, memoryItems, proposalItems } from './sections';

/** Within what a hook has left once it has sent its capture. */
const CAPTURE_WAIT_MS = 3000;
const LATEST_AS_TASK = 3;

export const context: Handler<'context'> = async (
  call,
  { pool, also, task, conversation, budget_tokens },
) => {
  const { id: poolId } = await findPool(call, pool);
  const others = await findOtherPools(call, also);
  const poolIds: PoolIds = [poolId, ...others.pools.map(({ id }) => id)];
  const unstored = await awaitCaptures(call, poolId);

  const own = await findOwn(call, poolId, conversation);
  const ownIds = [...own.decisions, ...own.handoff];
  const query = task ?? (own.isThisOne ? await taskOf(call, own) : undefined);
  const onTask = query ? await findOnTask(call, poolIds, query, ownIds) : undefined;
  const rules = without(await findRules(call, poolIds, onTask?.ids ?? []), ownIds);
  const related = without(onTask?.ids ?? (await findRecent(call, poolIds)), [...ownIds, ...rules]);

  const decisions = await memoryItems(call, own.decisions);
  // Without an id, the caller may be the last conversation itself, just compacted.
  const continues = own.isThisOne || conversation === undefined;
  const title = own.isThisOne
    ? 'Decided in this conversation, newest first:'
    : "Decided in this user's latest conversation, newest first:";
  const sections: Section[] = [
    ...(continues ? [{ title, weight: own.isThisOne ? 16 : 6, ...decisions }] : []),
    { title: 'The last handoff:', weight: 2, ...(await memoryItems(call, own.handoff)) },
    { title: 'Rules:', weight: 4, ...(await memoryItems(call, rules)) },
    {
      title: onTask ? 'What bears on the task:' : 'Recent decisions and dead ends:',
      weight: 3,
      ...(await memoryItems(call, related)),
    },
    {
      title: 'Open disputes, where neither side is settled:',
      weight: 2,
      ...(await disputeItems(call, poolIds)),
    },
    {
      title: 'Proposals that wait for this user in `lorepool review`:',
      weight: 1,
      ...(await proposalItems(call, poolIds)),
    },
    ...(continues ? [] : [{ title, weight: 2, ...decisions }]),
  ];
  const notices = [
    ...QUOTED,
    ...others.notices,
    ...(onTask?.byMeaning === false ? [KEYWORDS_ALONE] : []),
    ...(unstored > 0
      ? [
          `The block lacks ${counted(unstored, 'captured statement')} not stored yet. Call context again shortly.`,
        ]
      : []),
  ];
  // What is still on its way counts as left out.
  return {
    ...fitBlock([...sections, { title: '', weight: 0, items: [], total: unstored }], budget_tokens),
    notices,
  };
};

/** A hook asks for the block right after it has sent a capture. Returns how many statements are still queued. */
async function awaitCaptures({ db, bus, access }: Call, poolId: string): Promise<number> {
  const queued = db
    .selectFrom('command')
    .select('id')
    .where((is) => is.and({ operation: 'capture', personId: access.actor.id, poolId }))
    .where('outcome', 'is', null)
    .orderBy('id', 'desc');
  const [last] = await queued.execute();
  if (last === undefined) return 0;
  await waitFor(
    bus,
    last.id,
    CAPTURE_WAIT_MS,
    async () => (await queued.execute()).length === 0 || undefined,
  );
  return (await queued.execute()).length;
}

/** A hook cannot say what the task is, as the transcript stays on the laptop. Its latest statements do. */
async function taskOf(call: Call, { handoff, decisions }: Own): Promise<string> {
  const memories = await loadMemories(call, [...handoff, ...decisions.slice(0, LATEST_AS_TASK)]);
  return memories.map(({ text }) => text).join('\n');
}

function without(ids: string[], shown: string[]): string[] {
  const unwanted = new Set(shown);
  return ids.filter((id) => !unwanted.has(id));
}
