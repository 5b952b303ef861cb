import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ModelProcess } from './model-process';

/** It dies or hangs on its first requests, as many as it is told, and then answers with their number. */
const WORKER = `
  const { appendFileSync, statSync } = require('node:fs');
  process.on('message', ([how, times]) => {
    appendFileSync(__filename + '.tries', '.');
    const tries = statSync(__filename + '.tries').size;
    if (tries > Number(times)) process.send({ output: Float32Array.of(tries) });
    else if (how === 'die') process.kill(process.pid, 'SIGKILL');
  });
  process.send({ output: new Float32Array() });`;

function start() {
  const folder = mkdtempSync(join(tmpdir(), 'lorepool-test-'));
  const [workerFile, lines] = [join(folder, 'worker.cjs'), []];
  writeFileSync(workerFile, WORKER);
  const model = new ModelProcess('minilm', [], { workerFile, log: (line) => lines.push(line) });
  onTestFinished(() => {
    model.stop();
    rmSync(folder, { recursive: true });
  });
  const run = (how, times, lane = 'waiting') => model.run([how, String(times)], { lane, personId: 'ana' });
  return { model, run, lines };
}

test('a request outlives the death of its process', async () => {
  expect([...(await start().run('die', 2))]).toEqual([3]);
});

test('a request that kills three processes fails, and the next is served', async () => {
  const { run } = start();
  await expect(run('die', 3)).rejects.toThrow(/ended with SIGKILL/);
  expect([...(await run('die', 3))]).toEqual([4]);
});

test('a query does not wait for the next process', async () => {
  await expect(start().run('die', 1, 'query')).rejects.toThrow(/ended with SIGKILL/);
});

test('a process that hangs is replaced', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { model, run, lines } = start();
  await expect.poll(() => model.ready()).toBe(true);
  const answer = run('hang', 0);
  vi.advanceTimersByTime(31_000);
  await answer;
  expect(lines).toEqual([expect.stringMatching(/stopped answering/)]);
});
