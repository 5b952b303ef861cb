import { consume, repeat, type Subscription } from '@lorepool/bus';
import { forgetOldRecalls } from '@lorepool/memories';
import { checkPlan, deleteAbandonedPlans } from './check-plan';
import { ClaimIndex } from './claim-index';
import { compareMemory, compareWithPrivate } from './compare-memory';
import type { Parts } from './parts';

export { startHeartbeat, type Heartbeat } from './heartbeat';

const SWEEP_MS = 60_000;
/** Between comparisons too, so that an erased memory's vectors and names leave. */
const FOLLOW_MS = 2000;

/** Compares each new memory, proposal and plan with its neighbours. Only this service loads the judge. */
export async function startConflicts(given: Omit<Parts, 'claims'>): Promise<Subscription[]> {
  const parts = { ...given, claims: new ClaimIndex(given.db, given.embedder.id) };
  await parts.claims.catchUp();
  const consumers = await Promise.all([
    consume(parts, {
      topic: 'compare',
      concurrency: 4,
      handle: (job) => compareMemory(parts, job, 'waiting'),
    }),
    consume(parts, {
      topic: 'compare_background',
      concurrency: 2,
      handle: (job) => compareMemory(parts, job, 'background'),
    }),
    consume(parts, { topic: 'compare_private', handle: (job) => compareWithPrivate(parts, job) }),
    consume(parts, { topic: 'plan', concurrency: 4, handle: (job) => checkPlan(parts, job) }),
  ]);
  const sweep = repeat(SWEEP_MS, parts.log, () =>
    Promise.all([deleteAbandonedPlans(parts.db), forgetOldRecalls(parts.db)]),
  );
  return [...consumers, sweep, repeat(FOLLOW_MS, parts.log, () => parts.claims.catchUp())];
}
