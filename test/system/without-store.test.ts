// A daemon that waits for its Postgres starts at once, and is what the operator meets in an outage.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { cleanEnvironment, CLI } from '../support/daemon';
import { freePort, holdPort, temporaryFolder } from '../support/processes';
import { inTerminal } from '../support/terminal';
import { doctor, serve } from '../support/watching';

const data = temporaryFolder();
let postgres, down;
beforeAll(async () => {
  postgres = await holdPort();
  down = ['--database-url', `postgres://app:hunter2@127.0.0.1:${postgres.port}/lore`];
});
afterAll(() => postgres.release().then(() => rmSync(data, { recursive: true })));

async function waiting(args = [], env = {}) {
  const daemon = await serve(data, [...down, ...args], env);
  onTestFinished(daemon.kill);
  await daemon.waitFor(/cannot be reached/);
  return daemon;
}

/** Not `fetch`, which sends no Host of ours. */
async function statusOf(url, headers) {
  const [response] = await once(get(url, { headers, agent: false }), 'response');
  response.resume();
  return response.statusCode;
}

test('/metrics and doctor say what is missing, and claim no backlog', async () => {
  const daemon = await waiting();
  const samples = await daemon.metrics();
  expect(samples).toMatchObject({ 'lorepool_ready{part="store"}': 0, lorepool_backlog_known: 0 });
  expect(samples.process_resident_memory_bytes).toBeGreaterThan(0);
  expect(Object.keys(samples).filter((name) => /backlog_jobs|dead_letters/.test(name))).toEqual([]);

  const { code, stdout } = await doctor(data, ['--admin', '--retry-dead-letters', ...down]);
  expect(stdout).toMatch(
    /problem +daemon: .* is waiting for: store[^]*Nothing was retried[^]*problem +store: .*cannot be opened/,
  );
  expect(stdout + daemon.output()).not.toContain('hunter2');
  expect(code).toBe(2);
  expect((await daemon.stop()).code).toBe(0);
});

test('without a token, /metrics answers only a request that no proxy and no other site can have made', async () => {
  const metrics = `${(await waiting()).url}/metrics`;
  expect(await statusOf(metrics)).toBe(200);
  for (const name of ['x-forwarded-for', 'forwarded', 'x-real-ip', 'via', 'host', 'origin'])
    expect(await statusOf(metrics, { [name]: 'lorepool.test' }), name).toBe(403);
  for (const flags of [['--trust-proxy'], ['--public-url', 'https://lorepool.test']])
    expect(await statusOf(`${(await waiting(flags)).url}/metrics`), flags[0]).toBe(403);
});

test('with a token, /metrics answers whoever has it, under any name', async () => {
  writeFileSync(join(data, 'metrics.token'), 'open-sesame\n');
  const { url } = await waiting(['--trust-proxy'], {
    LOREPOOL_METRICS_TOKEN_FILE: join(data, 'metrics.token'),
  });
  const as = (token) => statusOf(`${url}/metrics`, { authorization: `Bearer ${token}`, host: 'pod.test' });
  expect([await as('open-sesame'), await as('open'), await statusOf(`${url}/metrics`)]).toEqual([
    200, 401, 401,
  ]);
});

test('the log is text at a terminal or on demand, and its level leaves lines out', async () => {
  const terminal = inTerminal(['serve', '--data', data, '--port', 0, ...down], { columns: 200 });
  await terminal.waitFor(/\d\d:\d\d:\d\d warn +Postgres at .* cannot be reached/);
  terminal.press('\x03');
  expect((await terminal.ended).code).toBe(0);

  const daemon = await waiting(['--log-level', 'warn'], { LOREPOOL_LOG_FORMAT: 'text' });
  await statusOf(`${daemon.url}/nowhere`);
  await statusOf(`${daemon.url}/session`);
  await daemon.waitFor(/warn +request request_id=\S+ .*operation=\/session status=503/);
  expect(daemon.output()).not.toContain('status=404');
});

test('a log that nobody reads, or that is closed, holds up no request', async () => {
  const port = await freePort();
  const words = [CLI, 'serve', '--data', data, '--port', String(port), '--log-level', 'debug', ...down];
  const child = spawn(process.execPath, words, { env: cleanEnvironment() });
  onTestFinished(() => void child.kill('SIGKILL'));
  const probe = async () => (await fetch(`http://127.0.0.1:${port}/healthz`)).json();
  await expect.poll(probe).toEqual({ status: 'ok' });
  // More than a pipe and its reader's buffer hold.
  for (let round = 0; round < 200; round++) await Promise.all(Array.from({ length: 10 }, probe));
  child.stderr.destroy();
  expect([await probe(), await probe()]).toEqual([{ status: 'ok' }, { status: 'ok' }]);
  child.kill();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('a crash is one line of the log, without what its error holds', async () => {
  const fault = join(data, 'fault.cjs');
  writeFileSync(fault, `process.on('SIGUSR2', () => JSON.parse('a private note'));`);
  const daemon = await waiting([], { NODE_OPTIONS: `--require ${fault}` });
  const { code, stderr } = await daemon.stop('SIGUSR2');
  expect(daemon.log().at(-1)).toMatchObject({
    level: 'error',
    msg: expect.stringMatching(/crashed: SyntaxError at/),
  });
  expect(stderr).not.toContain('private note');
  expect(code).toBe(2);
});

test.for([
  [['--drain-seconds', '4'], /Give 5 to 3600/],
  [['--drain-delay-seconds', '26'], /at least 5 under --drain-seconds/],
  [['--log-level', 'loud'], /Choose one of: debug, info, warn, error/],
  [['--metrics-token-file', join(data, 'none')], /--metrics-token-file: the file cannot be read/],
])('%j stops the start', async ([args, pattern]) => {
  expect(await (await serve(data, [...down, ...args])).ended).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(pattern),
  });
});
