// A run under faults, and then the same scenes in a calm one. See docs/durability.md.
import { setTimeout as sleep } from 'node:timers/promises';
import { audit, compareConflicts, conflictsOf } from './audit';
import { APART, createDeployment, TOGETHER } from './deployment';
import { FAULTS, scheduleOf } from './faults';
import { inflict } from './inflict';
import { Violation } from './ledger';
import { randomFor } from './random';
import { startWorkload } from './workload';

const CALM_SCENES_AT_ONCE = 4;

/** `tamper` gets the deployment before the first scene, for a test to break it. `signal` ends the run early. */
export async function runSuite(options) {
  const { seed, faults, kinds = FAULTS, layout = APART, tamper } = options;
  const schedule = scheduleOf(kinds, faults, randomFor(seed, 'schedule'));
  const struck = [];
  const onFault = (name, number) => {
    struck.push(name);
    options.onFault?.(name, number);
  };

  const { ledger, scenes, conflicts, logs } = await play(options, layout, async (deployment, workload) => {
    await tamper?.(deployment);
    await inflict(schedule, deployment, workload, { seed, onFault });
  });

  // A scene that ended in a violation is unfinished, so the two runs could not be compared.
  if (ledger.violations.length === 0) {
    options.onCalm?.(scenes);
    const calm = await play(options, TOGETHER, async (_deployment, { begun, playing, beginScene, until }) => {
      while (begun() < scenes) await until('a scene', () => playing() < CALM_SCENES_AT_ONCE).then(beginScene);
    });
    for (const { kind, detail } of calm.ledger.violations) ledger.report(kind, `In the calm run: ${detail}`);
    compareConflicts(conflicts, calm.conflicts, ledger);
  }
  return {
    struck,
    scenes,
    ...ledger.counts,
    conflicts: conflicts.length,
    violations: ledger.violations,
    logs,
  };
}

async function play({ binaries, seed, signal }, layout, drive) {
  const deployment = await createDeployment(binaries, layout);
  let workload;

  async function playAndAudit() {
    await deployment.start();
    workload = await startWorkload(deployment, seed);
    const { ledger } = workload;
    let conflicts = [];
    try {
      await drive(deployment, workload);
      await comeToRest(deployment, workload);
      await audit(deployment, workload);
      conflicts = await conflictsOf(workload);
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      ledger.report(error.kind, error.message);
    }
    for (const { crashes } of Object.values(deployment.members)) {
      for (const crash of crashes) ledger.report('crashed', crash);
    }
    const logs = Object.values(deployment.members).map((member) => [member.name, member.output()]);
    return { ledger, scenes: workload.begun(), conflicts, logs };
  }

  try {
    signal?.throwIfAborted();
    const aborted = new Promise((_resolve, reject) =>
      signal?.addEventListener('abort', () => reject(signal.reason)),
    );
    return await Promise.race([playAndAudit(), aborted]);
  } finally {
    workload?.stop();
    await deployment.close();
  }
}

async function comeToRest(deployment, { ledger, playing, until }) {
  await until(
    'the last scenes',
    () => playing() === 0,
    () => ledger.counts.acknowledged,
  );
  let jobs;
  const isEmpty = async () => {
    await sleep(250);
    [{ jobs }] = await deployment.query('select count(*)::int as jobs from outbox where dead_at is null');
    return jobs === 0;
  };
  await until('the outbox to empty', isEmpty, () => jobs);
}
