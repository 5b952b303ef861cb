import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { lorepool } from '../support/daemon';
import { holdPort } from '../support/processes';
import { CARDS, INTERVAL, UNRELATED } from '../support/statements';
import { daemon, story, team, uniqueName } from '../support/team';

const environmentOf = ({ token }) => ({ LOREPOOL_URL: daemon.url, LOREPOOL_TOKEN: token });
const as = (person, ...args) => lorepool(args, { env: environmentOf(person) }).ended;
const asAdmin = (...args) => lorepool(['--admin', '--data', daemon.data, ...args]).ended;

story('an admin sets up a pool, a person and a token', async () => {
  const [pool, user] = [uniqueName('pool'), uniqueName('ana')];
  expect((await asAdmin('pool', 'create', pool, '--mode', 'full')).stdout).toMatch(/FULL +owner/);
  await asAdmin('user', 'create', user);
  await asAdmin('pool', 'add-member', pool, user, '--role', 'writer');
  const ana = { token: (await asAdmin('token', 'issue', '--user', user, '--label', 'laptop')).stdout.trim() };

  const { id } = JSON.parse(
    (await as(ana, 'remember', UNRELATED[0], '--kind', 'fact', '--tag', 'design', '--json')).stdout,
  );
  expect((await as(ana, 'recall', 'where', 'are', 'the', 'mock-ups')).stdout).toContain(`${user} (laptop)`);
  await as(ana, 'memory', 'supersede', id, UNRELATED[1], '--reason', 'Moved on');
  expect((await as(ana, 'memory', 'history', id)).stdout).toMatch(/Figma[^]*Moved on[^]*Fridays/);

  const { tokens } = JSON.parse((await asAdmin('token', 'list', '--user', user, '--json')).stdout);
  await asAdmin('token', 'revoke', tokens[0].id);
  expect(await as(ana, 'memory', 'list')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/revoked/),
  });
});

story("the audit trail is read a page at a time, and holds nobody else's tokens", async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'owner', ben: 'writer' });
  const { id } = await ben.remember(UNRELATED[0], { wait_ms: 0 });
  const newest = (await as(ana, 'audit', '--limit', 1)).stdout;
  expect(newest).toMatch(new RegExp(`${ben.name} +\\w+ +${pool} +${id}`));

  const older = (await as(ana, 'audit', '--cursor', /--cursor (\S+)/.exec(newest)[1])).stdout;
  expect(older).toMatch(new RegExp(`admin.* token_issued +${ana.name} ${ana.tokenId}`));
  for (const absent of [id, ben.tokenId, '--cursor']) expect(older).not.toContain(absent);

  const ofPool = (await as(ana, 'pool', 'audit', pool)).stdout;
  expect([ofPool.includes(id), ofPool.includes('token_issued')]).toEqual([true, false]);
  expect(await as(ana.agent, 'audit')).toMatchObject({ code: 2, stdout: '' });
});

story('check warns by default, and is a gate with --fail-on', async () => {
  const { pool, ana, ci } = await team('FULL', { ana: 'writer', ci: 'reader' });
  await ana.remember(CARDS[0], { private: true });
  await ana.remember(CARDS[1]);
  expect(await as(ana, 'check', '--pool', pool, '--fail-on', 'low')).toMatchObject({
    code: 0,
    stdout: 'No open conflicts.\n',
  });

  // Not waited for, so that check has to.
  await ana.call('remember_many', { pool, items: INTERVAL.map((text) => ({ text })) });
  expect(await as(ci, 'check', '--pool', pool)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/MEDIUM[^]*30 seconds[^]*90 seconds/),
  });
  expect((await as(ci, 'check', '--pool', pool, '--fail-on', 'high')).code).toBe(0);

  const output = join(daemon.data, `${pool}.json`);
  expect(
    (await as(ci, 'check', '--pool', pool, '--fail-on', 'medium', '--format', 'json', '--output', output))
      .code,
  ).toBe(1);
  expect(JSON.parse(readFileSync(output, 'utf8'))).toMatchObject({
    conflicts: await ci.conflicts(),
    summary: { total: 1 },
    unchecked: 0,
  });
  expect((await as(ci, 'check', '--pool', 'missing', '--fail-on', 'low')).code).toBe(2);
  expect((await as(ci, 'check', '--pool', pool, '--fail-on', 'severe')).code).toBe(2);
});

story('an approver lists, reads, approves and rejects', async () => {
  const { ana, ben } = await team('PROTECTED', { ana: 'writer', ben: 'approver' });
  const [good, bad] = [
    (await ana.remember(CARDS[0])).proposal_id,
    (await ana.remember(CARDS[1])).proposal_id,
  ];
  expect((await as(ben, 'proposals', 'list')).stdout).toMatch(
    new RegExp(`${good}.*1 conflict, critical.*\n${bad}`),
  );
  expect(await as(ben.agent, 'proposals', 'approve', good)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/agent token/),
  });
  expect((await as(ben, 'proposals', 'approve', good)).stdout).toMatch(/is approved: mem_/);
  expect((await as(ben, 'proposals', 'show', bad)).stdout).toMatch(/CRITICAL[^]*must never/);
  await as(ben, 'proposals', 'reject', bad, '--reason', 'Against the rule');
  expect((await as(ana, 'proposals', 'show', bad)).stdout).toMatch(/rejected[^]*Against the rule/);
});

story("a memory's text does nothing in a terminal", async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const text = 'red \x1b[31m \x9b \u202e\n::error::x ##[group]';
  const { id } = await ana.remember(text, { title: text });
  const [plain, json] = [await as(ana, 'memory', 'show', id), await as(ana, 'memory', 'show', id, '--json')];
  for (const active of ['\x1b', '\x9b', '\u202e', '##['])
    expect(plain.stdout + json.stdout).not.toContain(active);
  expect(plain.stdout).not.toMatch(/^\s*::/m);
  expect(JSON.parse(json.stdout).memory.text).toBe(text);
});

story('standard input gives the same memory however it was saved', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const remember = (input) => lorepool(['remember', '-'], { env: environmentOf(ana), input }).ended;
  const saved = '\uFEFFThe café opens.\r\nIt closes.\r\n';
  expect((await remember(Buffer.from(saved, 'utf16le'))).stdout).toMatch(/^Stored/);
  expect((await remember(saved)).stdout).toMatch(/^Already known/);
  expect(await remember(Buffer.from('The café.', 'latin1'))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/UTF-8/),
  });
  expect(await ana.texts()).toEqual(['The café opens.\nIt closes.']);
});

story("the admin's token is not used by a script that did not ask, nor sent to another server", async () => {
  expect(statSync(join(daemon.data, 'admin.token')).mode & 0o777).toBe(0o600);
  expect(await lorepool(['--data', daemon.data, 'user', 'list']).ended).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--admin/),
  });

  let connections = 0;
  const other = await holdPort((socket) => (connections += 1) && socket.destroy());
  onTestFinished(other.release);
  const env = { LOREPOOL_URL: `http://127.0.0.1:${other.port}` };
  expect((await lorepool(['--admin', '--data', daemon.data, 'user', 'list'], { env }).ended).code).toBe(2);
  expect(connections).toBe(0);

  const outage = await lorepool(['check', '--fail-on', 'low'], { env: { ...env, LOREPOOL_TOKEN: 'lore_x' } })
    .ended;
  expect(outage).toMatchObject({ code: 2, stderr: expect.stringMatching(/No answer/) });
});
