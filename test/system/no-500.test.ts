import { rmSync } from 'node:fs';
import { createClient } from '@lorepool/client';
import { contract, OPERATION_NAMES } from '@lorepool/contract';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { inputsFor } from '../../tools/fuzz/inputs';
import { takesAddress } from '../../tools/fuzz/schemas';
import { setStage } from '../../tools/fuzz/stage';
import { addressOf, startDaemon } from '../support/daemon';
import { holdPort, temporaryFolder } from '../support/processes';

const SEED = Number(process.env.FUZZ_SEED ?? 8);
const CALLS = Number(process.env.FUZZ_CALLS ?? 10);

let daemon, stage, receiver;
const answered = new Set();

beforeAll(async () => {
  [daemon, receiver] = [await startDaemon(temporaryFolder(), ['--embedder', 'minilm']), await holdPort()];
  stage = await setStage(daemon.url, addressOf(daemon).adminToken, 'personal');
});

afterAll(async () => {
  await daemon.stop();
  await receiver.release();
  rmSync(daemon.data, { recursive: true });
});

test.for(OPERATION_NAMES)('%s answers as its contract says or refuses, whatever it is sent', async (name) => {
  const call = createClient(daemon.url, stage.tokenFor(name));
  const pinned = takesAddress(name) && { url: `http://127.0.0.1:${receiver.port}/` };
  const { any, longest } = inputsFor(name, stage);
  const holds = fc.asyncProperty(any, async (input) => {
    const logged = daemon.output().length;
    const { reply, error } = await call(name, { ...input, ...pinned }).then(
      (reply) => ({ reply }),
      (error) => ({ error }),
    );
    const log = () => daemon.output().slice(logged);
    if (error) return void expect(error.httpStatus, `${error.message} ${log()}`).toBeLessThan(500);
    answered.add(name);
    expect(contract[name].output.parse(reply)).toEqual(reply);
    // A service that fails on a command leaves it queued, where a query would give a 500.
    expect(
      [reply, ...(reply.results ?? [])].map(({ status }) => status),
      log(),
    ).not.toContain('queued');
  });
  // Each call changes the daemon, so a smaller one would not meet the same state.
  await fc.assert(holds, {
    seed: SEED,
    examples: longest.map((input) => [input]),
    numRuns: longest.length + CALLS,
    endOnFailure: true,
  });
});

test('the calls got past validation and the 404s, and the caller is still in', async () => {
  await stage.requireIntact();
  const neverAnswered = OPERATION_NAMES.filter((name) => !answered.has(name));
  expect(neverAnswered.length, neverAnswered.join()).toBeLessThan(OPERATION_NAMES.length / 10);
});
