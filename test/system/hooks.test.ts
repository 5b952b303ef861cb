// The hooks against daemons that misbehave. With a real one they are in the stories.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { cleanEnvironment, CLI, lorepool } from '../support/daemon';
import { contextIn, DECIDING, laptop, said, SILENT } from '../support/hooks';
import { launch } from '../support/processes';

const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreCompact', 'Stop', 'SessionEnd'];
const WORKING = (response) => response.end(JSON.stringify({ text: 'a block', queued: 0, pools: [] }));

async function mockDaemon(answer = WORKING) {
  const mock = { answer, requests: [] };
  const server = createServer(async (request, response) => {
    mock.requests.push({ path: request.url, body: await text(request) });
    mock.answer(response, request.url);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  mock.env = { LOREPOOL_URL: `http://127.0.0.1:${server.address().port}`, LOREPOOL_TOKEN: 'lore_mock' };
  mock.captures = () =>
    mock.requests.filter(({ path }) => path === '/v1/capture').map(({ body }) => JSON.parse(body));
  /** The worker outlives its hook. If the daemon came back between these two, the capture would be set aside. */
  mock.workerGaveUp = () =>
    expect.poll(() => mock.requests.map(({ path }) => path).join()).toContain('/v1/capture,/v1/pool_list');
  return mock;
}

/** A busy machine may take longer to start a hook than that waits for a daemon. */
const eventually = (run) => expect.poll(async () => (await run()).stdout);

test.for([
  ['hangs up', (response) => response.destroy()],
  ['is mute', () => undefined],
  ['never ends its reply', (response) => response.write('{')],
  ['answers with a web page', (response) => response.writeHead(502).end('<html>Bad gateway</html>')],
  ['answers nonsense', (response) => response.end('{"text": {"decision": "block"}}')],
])('when the daemon %s, every hook is silent and the capture is kept', async ([, answer]) => {
  const { hook, talk, spooled } = laptop((await mockDaemon(answer)).env);
  talk(DECIDING);
  for (const event of EVENTS) expect(await hook(event)).toEqual(SILENT);
  await expect.poll(() => spooled().length).toBeGreaterThan(0);
  expect(spooled().filter((name) => name.includes('refused'))).toEqual([]);
});

test('bad usage and bad input exit 0, and say nothing', async () => {
  const { env } = await mockDaemon();
  const { hook, home } = laptop(env);
  expect(await hook('NoSuchEvent')).toEqual(SILENT);
  expect(await hook('PreCompact', {}, { args: ['--no-such-flag', '--tool'] })).toEqual(SILENT);
  expect(await hook('SessionStart', {}, { LOREPOOL_TOKEN: '' })).toEqual(SILENT);
  expect(await hook('SessionStart', {}, { LOREPOOL_URL: 'not a url' })).toEqual(SILENT);
  for (const input of ['', 'null', '[]', '{"transcript_path": 7}', '{"prompt": "my secret'])
    expect(await hook('PreCompact', {}, { input })).toEqual(SILENT);
  expect(readFileSync(join(home, '.lorepool/hook-failure.json'), 'utf8')).not.toContain('secret');
  for (const args of [['hook'], ['--admin', 'hook', 'Stop', '--nonsense']])
    expect(await lorepool(args, { env: { HOME: home } }).ended).toEqual(SILENT);
});

test('a hook ends although its input never does', async () => {
  const env = cleanEnvironment({ HOME: laptop().home });
  expect(await once(spawn(process.execPath, [CLI, 'hook', 'Stop'], { env }), 'exit')).toEqual([0, null]);
});

test('only masked statements leave the laptop, or wait on its disk', async () => {
  const mock = await mockDaemon((response) => response.destroy());
  const { hook, talk, spooled, home } = laptop(mock.env);
  const toolResult = [
    { type: 'tool_result', tool_use_id: 't', content: 'We decided to use the tool output.' },
  ];
  talk([
    ...DECIDING,
    { type: 'user', message: { role: 'user', content: toolResult } },
    said(
      'user',
      'We decided to use postgres://app:hunter2hunter2@db.example.com/app for reports, as it is the replica.',
    ),
  ]);
  await hook('PreCompact');
  await expect.poll(spooled).toHaveLength(1);
  const file = join(home, '.lorepool/spool', spooled()[0]);
  const onDisk = readFileSync(file, 'utf8');
  expect(statSync(file).mode & 0o077).toBe(0);

  await mock.workerGaveUp();
  mock.answer = WORKING;
  await eventually(() => hook('UserPromptSubmit', { prompt: 'a private prompt' })).not.toBe('');
  expect(spooled()).toEqual([]);
  for (const seen of [onDisk, JSON.stringify(mock.requests)]) {
    expect(seen).toMatch(/job queue[^]*\[masked:/);
    expect(seen).not.toMatch(/hunter2|weekend|read the worker|tool output|private prompt|lore_mock/);
  }
  expect(JSON.stringify(mock.requests)).not.toContain(home);
});

test("a spooled capture never goes to another team's daemon, nor under another person's token", async () => {
  const [ours, theirs] = [await mockDaemon((response) => response.destroy()), await mockDaemon()];
  const { hook, talk, spooled } = laptop(ours.env);
  talk(DECIDING);
  await hook('SessionEnd');
  await expect.poll(spooled).toHaveLength(1);
  await eventually(() => hook('SessionStart', {}, { ...theirs.env, LOREPOOL_TOKEN: 'lore_theirs' })).not.toBe(
    '',
  );
  expect([theirs.captures(), spooled().length]).toEqual([[], 1]);

  await ours.workerGaveUp();
  ours.answer = WORKING;
  await eventually(() => hook('SessionStart', {}, { LOREPOOL_TOKEN: 'lore_colleague' })).not.toBe('');
  expect(spooled()).toHaveLength(1);
});

test('a capture that a proxy refuses holds up no prompt, and is sent at a later start', async () => {
  const mock = await mockDaemon((response, path) =>
    path === '/v1/capture' ? response.writeHead(413).end('<html>Too large</html>') : WORKING(response),
  );
  const { hook, talk, spooled } = laptop(mock.env);
  talk(DECIDING);
  await hook('SessionEnd');
  await expect.poll(spooled).toEqual([expect.stringContaining('refused')]);
  await eventually(() => hook('UserPromptSubmit')).not.toBe('');
  mock.answer = WORKING;
  await expect.poll(() => hook('SessionStart').then(spooled)).toEqual([]);
});

test("a statement's id is the same on one laptop, and cannot be worked out on another", async () => {
  const mock = await mockDaemon();
  const [one, other] = [laptop(mock.env), laptop(mock.env)];
  for (const [index, { talk, hook, spooled }] of [one, one, other].entries()) {
    talk(DECIDING);
    await hook('PreCompact');
    await expect.poll(() => [mock.captures().length, spooled()]).toEqual([index + 1, []]);
  }
  const [first, again, elsewhere] = mock.captures().map(({ statements }) => statements[0]);
  expect(again).toEqual(first);
  expect([elsewhere.text, elsewhere.id === first.id]).toEqual([first.text, false]);
});

test('a block that an outage withheld comes with the next prompt, once', async () => {
  const mock = await mockDaemon((response) => response.destroy());
  const { hook } = laptop(mock.env);
  await hook('SessionStart');
  mock.answer = WORKING;
  for (const operation of ['/v1/context', '/v1/updates_take']) {
    await eventually(() => hook('UserPromptSubmit')).not.toBe('');
    expect(mock.requests.at(-1).path).toBe(operation);
  }
});

test("Cursor gets its own form, once, although it runs Claude Code's hooks too", async () => {
  const mock = await mockDaemon();
  const { hook, repository } = laptop(mock.env);
  writeFileSync(join(repository, '.lorepool.json'), '{"pool": "payments", "also": ["company"]}');
  const input = JSON.stringify({ conversation_id: 'c', cursor_version: '3', workspace_roots: [repository] });

  await eventually(() => hook('SessionStart', {}, { input, args: ['--tool', 'cursor'] })).toBe(
    '{"additional_context":"a block"}',
  );
  expect(JSON.parse(mock.requests.at(-1).body)).toMatchObject({
    pool: 'payments',
    also: ['company'],
    conversation: 'c',
  });
  expect(await hook('SessionStart', {}, { input })).toEqual(SILENT);
  expect(await hook('UserPromptSubmit', {}, { input })).toEqual(SILENT);
  expect(mock.requests.map(({ path }) => path)).not.toContain('/v1/updates_take');
});

test("the plugin's hooks run with no PATH, and are silent where lorepool is not installed", async () => {
  const { env } = await mockDaemon();
  const { home, inputOf } = laptop();
  const { hooks } = JSON.parse(readFileSync('plugin/hooks/hooks.json', 'utf8'));
  expect(Object.keys(hooks)).toEqual(EVENTS);
  const run = () =>
    launch('/bin/sh', ['-c', hooks.SessionStart[0].hooks[0].command], {
      env: { ...env, HOME: home, PATH: home, CLAUDE_PLUGIN_ROOT: resolve('plugin') },
      input: inputOf('SessionStart'),
    }).ended;
  expect(await run()).toEqual(SILENT);

  mkdirSync(join(home, '.lorepool/bin'), { recursive: true });
  writeFileSync(join(home, '.lorepool/bin/lorepool'), `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"`, {
    mode: 0o755,
  });
  await expect.poll(async () => contextIn(await run())).toBe('a block');
});
