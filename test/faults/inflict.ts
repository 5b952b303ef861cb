// Paces the faults and the scenes, so that each fault meets work in flight.
import { setTimeout as sleep } from 'node:timers/promises';
import { randomFor } from './random';

const SCENES_PER_FAULT = 2;
const MOST_SCENES_AT_ONCE = 12;
const MOST_FAULTS_AT_ONCE = 2;
/** The share of faults that do not wait for a write to succeed after the one before. */
const IN_QUICK_SUCCESSION = 0.2;

export async function inflict(schedule, deployment, workload, { seed, onFault }) {
  const { ledger, until } = workload;
  const stage = { members: deployment.members, until };
  const healing = new Set();
  let acknowledged = 0;

  function addScene() {
    if (workload.playing() < MOST_SCENES_AT_ONCE) workload.beginScene();
  }

  /** A scene is added whenever the work runs out, or a second has passed without the right kind. */
  function whileWorking(what, condition) {
    let addedAt = Date.now();
    return until(what, async () => {
      if (await condition()) return true;
      if (workload.playing() === 0 || Date.now() - addedAt > 1000) {
        addScene();
        addedAt = Date.now();
      }
      return false;
    });
  }

  async function isAtWork(name) {
    if (name in ledger.inFlight) return ledger.inFlight[name] > 0;
    if (name !== 'conflicts') return ledger.inFlight.pools + ledger.inFlight.approvals > 0;
    const comparisons = `select from outbox where topic like 'compare%' and sent_at is not null limit 1`;
    return (await deployment.query(comparisons).catch(() => [])).length > 0;
  }

  for (const [number, fault] of schedule.entries()) {
    const random = randomFor(seed, 'fault', number);
    const isTaken = (name) => [...healing].some(({ hits }) => hits.includes(name));
    await whileWorking('a restart', () => healing.size < MOST_FAULTS_AT_ONCE && !fault.hits.some(isTaken));
    if (!random.chance(IN_QUICK_SUCCESSION))
      await whileWorking('a write to succeed', () => ledger.counts.acknowledged > acknowledged);
    const prepared = await fault.prepare?.(stage);

    for (let added = 0; added < SCENES_PER_FAULT; added++) addScene();
    await sleep(random.between(0, 250));
    await whileWorking(`work for "${fault.name}" to meet`, () => isAtWork(fault.hits[0]));

    const underWay = { hits: fault.hits };
    healing.add(underWay);
    void fault
      .strike(stage, random, prepared)
      .catch((error) => ledger.report('error', `"${fault.name}" failed: ${error.message}`))
      .finally(() => healing.delete(underWay));
    acknowledged = ledger.counts.acknowledged;
    onFault?.(fault.name, number);
  }
  await until('the last restart', () => healing.size === 0);
}
