import { randomBytes } from 'node:crypto';
import { request } from 'node:http';
import { callRoute } from '@lorepool/client';
import { expect } from 'vitest';
import { lorepool } from '../support/daemon';
import { decide, newApp, send } from '../support/oauth';
import { CARDS, UNRELATED } from '../support/statements';
import { clientOf, daemon, refusal, story, team, uniqueName } from '../support/team';

async function redeem({ code }) {
  const token = `lore_${randomBytes(32).toString('base64url')}`;
  await callRoute({ url: daemon.url }, '/join', { code, token, label: 'laptop' });
  return token;
}
const openSession = (proof) => send(`${daemon.url}/session`, { body: JSON.stringify(proof) });

story('one command ends every way in, and none comes back with the person', async () => {
  const { admin, pool, ana } = await team('FULL', { ana: 'owner' });
  const cookie = (await openSession({ token: ana.token })).headers.get('set-cookie').split(';')[0];
  const link = await ana.call('login_link');
  const app = newApp(`${daemon.url}/mcp`);
  await app.finish(await decide(ana, await app.start(), { allow: true, pools: [pool] }));
  const invites = [
    await ana.call('invite_create', { user: uniqueName('new') }),
    await ana.call('machine_add'),
  ];
  const used = await ana.call('invite_create', { user: uniqueName('colleague') });
  const colleague = await redeem(used);

  const preview = await admin('user_offboard', { name: ana.name, dry_run: true });
  expect(preview.ended).toEqual({ tokens: 3, oauth_grants: 1, sessions: 2, invites: 2, memberships: 1 });
  expect((await send(`${daemon.url}/session`, { method: 'GET', headers: { cookie } })).status).toBe(200);
  expect(await admin('user_offboard', { name: ana.name })).toMatchObject({
    ended: preview.ended,
    user: { disabled: true },
  });

  await admin('user_enable', { name: ana.name });
  await admin('member_add', { pool, user: ana.name, role: 'owner' });
  for (const { call } of [ana, ana.agent])
    expect(await refusal(call('whoami'))).toMatchObject({ status: 401 });
  for (const invite of invites)
    expect(await refusal(redeem(invite))).toMatchObject({ code: 'invite_closed' });
  expect((await send(`${daemon.url}/session`, { method: 'GET', headers: { cookie } })).status).toBe(401);
  expect((await openSession({ code: link.path.split('=')[1] })).status).toBe(401);
  const { client, tokens } = app.kept;
  const form = {
    client_id: client.client_id,
    grant_type: 'refresh_token',
    refresh_token: tokens.refresh_token,
  };
  expect(await send(`${daemon.url}/oauth/token`, { body: new URLSearchParams(form) })).toMatchObject({
    error: 'invalid_grant',
  });
  await callRoute({ url: daemon.url, token: colleague }, '/join/sign-in', { code: used.sign_in_code });
});

story('it lists what they leave open, and what they shared and CI outlive them', async () => {
  const roles = { ana: 'owner', ben: 'approver', cat: 'writer', ci: 'reader' };
  const { admin, pool, setMode, ana, ben, ci } = await team('FULL', roles, { required_approvals: 2 });
  const staffed = await team('PROTECTED', { dan: 'owner' });
  await admin('member_add', { pool: staffed.pool, user: ana.name, role: 'owner' });
  await admin('user_promote', { name: ana.name });
  const gate = await ana.call('token_issue', { user: ci.name, kind: 'agent', read_only: true });
  await ana.remember(UNRELATED[0]);
  await ana.remember(UNRELATED[1], { private: true });
  await setMode('PROTECTED');
  const { proposal_id: id } = await ana.remember(UNRELATED[2]);

  const left = {
    pending_proposals: [{ id, pool }],
    pools: [{ pool, owners: 0, approvers: 1, required_approvals: 2, lacks: ['owner', 'approver'] }],
    issued_tokens: [{ id: gate.id, user: ci.name }],
  };
  expect(await admin('user_offboard', { name: ana.name })).toMatchObject({ ...left, user: { admin: false } });
  const env = { LOREPOOL_URL: daemon.url, LOREPOOL_TOKEN: daemon.adminToken };
  const { stdout } = await lorepool(['user', 'offboard', ana.name], { env }).ended;
  expect(stdout).toContain(`${pool} has no owner and 1 approver for 2 required approvals`);
  expect(stdout).toContain(`${id} in ${pool}`);

  expect(await refusal(admin('user_create', { name: ana.name }))).toMatchObject({ code: 'already_exists' });
  await setMode('FULL');
  expect(await ben.texts({ status: 'all' })).toEqual([UNRELATED[0]]);
  expect((await ben.proposal(id)).status).toBe('pending');
  expect((await clientOf(gate.token)('memory_list', { pool })).memories).toHaveLength(1);
});

story('a request whose body was held back gets nothing', async () => {
  const { admin, pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const held = request(`${daemon.url}/v1/memory_list`, {
    method: 'POST',
    headers: { authorization: `Bearer ${ana.token}`, 'content-type': 'application/json' },
  });
  const response = new Promise((resolve, reject) => held.on('response', resolve).on('error', reject));
  held.write('{');
  await ben.remember(UNRELATED[0]);
  await admin('user_offboard', { name: ana.name });
  await new Promise((resolve) => setTimeout(resolve, 200));
  held.end(`"pool": "${pool}"}`);
  expect((await response).resume().statusCode).toBe(401);
});

story('a member who is removed meanwhile loses that pool, and no other', async () => {
  const { admin, pool, ana } = await team('FULL', { ana: 'writer' });
  const other = await team('FULL', { dan: 'owner' });
  await admin('member_add', { pool: other.pool, user: ana.name, role: 'writer' });
  const [kept, lost] = [pool, other.pool].map((name) => {
    const held = request(`${daemon.url}/v1/memory_list`, {
      method: 'POST',
      headers: { authorization: `Bearer ${ana.token}` },
    });
    const response = new Promise((resolve, reject) => held.on('response', resolve).on('error', reject));
    held.write('{');
    return async () => (held.end(`"pool": "${name}"}`), (await response).resume().statusCode);
  });
  await ana.remember(UNRELATED[0]);
  const writing = ana.remember(CARDS[0]).then(() => ana.remember(CARDS[1]));
  await admin('member_remove', { pool: other.pool, user: ana.name });
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect([await kept(), await lost(), (await writing).status]).toEqual([200, 404, 'stored']);
});

story('MCP keeps no stream open that could outlive a token', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const version = '2026-07-28';
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': version,
    'io.modelcontextprotocol/clientInfo': { name: 'test', version: '1' },
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const method = 'subscriptions/listen';
  const notifications = { toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true };
  const stream = await fetch(`${daemon.url}/mcp`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${ana.agent.token}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'mcp-protocol-version': version,
      'mcp-method': method,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { notifications, _meta } }),
  });
  expect(stream.headers.get('content-type')).toContain('text/event-stream');
  expect(await stream.text()).toContain('"resultType":"complete"');
});
