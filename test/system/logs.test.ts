import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { connectOverHttp } from '../support/mcp';
import { decide, newApp, send } from '../support/oauth';
import { holdPort, temporaryFolder } from '../support/processes';
import { query } from '../support/servers';
import { servers, withServers } from '../support/stores';
import { refusal, team } from '../support/team';
import { onServers, serve } from '../support/watching';

/** In everything that must not reach the log. */
const MARK = 'xylophone';

let daemon, databaseUrl;
beforeAll(async () => {
  if (servers === undefined) return;
  ({ databaseUrl } = await onServers());
  // The test servers take any password.
  const withPassword = (url) =>
    Object.assign(new URL(url), {
      username: new URL(url).username || 'app',
      password: new URL(url).password || MARK,
    }).href;
  const urls = ['--database-url', withPassword(databaseUrl), '--nats-url', withPassword(servers.natsUrl)];
  daemon = await serve(temporaryFolder(), [...urls, '--log-level', 'debug', '--trust-proxy']);
  await daemon.ready();
});
afterAll(() => daemon?.kill().then(() => rmSync(daemon.data, { recursive: true })));

const lineWith = async (fields) => {
  await expect.poll(daemon.log).toContainEqual(expect.objectContaining(fields));
  return daemon.log().findLast((line) => expect.objectContaining(fields).asymmetricMatch(line));
};

const post = (path, token, body, headers) =>
  send(daemon.url + path, {
    headers: { authorization: `Bearer ${token}`, ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });

withServers("a write is followed from its request's id through both services", async () => {
  const { ana, pool } = await team('FULL', { ana: 'writer' }, {}, daemon.address());
  const input = { pool, text: 'Releases ship on Tuesdays.', wait_ms: 60_000 };
  const { headers, id, command_id } = await post('/v1/remember', ana.token, input, {
    'x-request-id': 'edge-7f.1',
  });
  expect(headers.get('x-request-id')).toBe('edge-7f.1');
  expect(await lineWith({ request_id: 'edge-7f.1' })).toMatchObject({
    level: 'info',
    transport: 'http',
    operation: 'remember',
    status: 200,
    outcome: 'ok',
    duration_ms: expect.any(Number),
    person_id: expect.stringMatching(/^usr_/),
    token_id: ana.tokenId,
    command_ids: [command_id],
    memory_id: id,
  });
  await lineWith({ topic: 'commit', ref: command_id, outcome: 'done' });
  await lineWith({ topic: 'compare', ref: id, outcome: 'done' });
});

withServers('a tool is logged by its name, with the error that its 200 hides', async () => {
  const { ana } = await team('FULL', { ana: 'writer' }, {}, daemon.address());
  const agent = await connectOverHttp(`${daemon.url}/mcp`, ana.agent);
  await agent.refusal('memory_get', { id: 'mem_0' });
  await lineWith({
    transport: 'mcp',
    operation: 'memory_get',
    status: 200,
    outcome: 'not_found',
    token_id: ana.agent.tokenId,
  });
});

withServers.for(['two words', '"}', 'x'.repeat(129), `lore_${'a'.repeat(43)}`])(
  'the request id %s is replaced',
  async (sent) => {
    const { headers } = await post('/v1/whoami', 'none', {}, { 'x-request-id': sent });
    expect(headers.get('x-request-id')).toMatch(/^[\da-f-]{36}$/);
    await lineWith({ request_id: headers.get('x-request-id'), outcome: 'unauthenticated' });
  },
);

withServers(
  'no text, query, token, code, password or webhook address reaches the log, whatever fails',
  async () => {
    const { ana, ben, admin, pool } = await team(
      'FULL',
      { ana: 'owner', ben: 'writer' },
      {},
      daemon.address(),
    );
    const secrets = [MARK, daemon.address().adminToken, ana.token, ana.agent.token, ben.token];
    const { port, release } = await holdPort();
    onTestFinished(release);
    const hook = await admin('webhook_set', {
      pool,
      url: `http://127.0.0.1:${port}/${MARK}`,
      min_severity: 'low',
      include_text: true,
    });
    secrets.push(hook.secret, `127.0.0.1:${port}`);

    // What works.
    await ana.remember(`The ${MARK} tests are fast.`, {
      title: MARK,
      tags: [MARK],
      key: MARK,
      idempotency_key: MARK,
    });
    expect((await ben.remember(`The ${MARK} tests are not fast.`)).conflicts).toHaveLength(1);
    await ana.recall(MARK);
    await ana.call('plan_check', { pool, text: `Make the ${MARK} tests slow.` });
    await ana.call('observe', { pool, text: `We decided to use ${MARK}.` });
    await ana.signIn({ kind: 'agent', label: MARK });
    const agent = await connectOverHttp(`${daemon.url}/mcp`, ana.agent);
    await agent.call('context', { pool, task: MARK });

    // Every way to sign in.
    const invite = await ana.call('invite_create', { user: MARK, pools: [{ pool }] });
    const joined = `lore_${'J'.repeat(43)}`;
    expect((await post('/join', '', { code: invite.code, token: joined, label: MARK })).status).toBe(200);
    const personal = await post('/join/sign-in', joined, { code: invite.sign_in_code });
    const session = await send(`${daemon.url}/session`, { body: JSON.stringify({ token: personal.token }) });
    const cookie = session.headers.get('set-cookie').split(';')[0];
    await send(`${daemon.url}/v1/whoami`, { headers: { cookie } });
    const app = newApp(`${daemon.url}/mcp`, { client_name: MARK });
    const redirect = await decide(ana, await app.start(), { allow: true, pools: [pool] });
    await app.finish(redirect);
    const { access_token, refresh_token } = app.kept.tokens;
    secrets.push(
      invite.code,
      invite.sign_in_code,
      joined,
      personal.token,
      session.csrf,
      cookie.split('=')[1],
    );
    secrets.push(redirect.searchParams.get('code'), app.kept.verifier, access_token, refresh_token);

    // What is refused.
    for (const path of [
      `/${MARK}`,
      `/v1/${MARK}`,
      `/%zz${MARK}`,
      `/pools/${MARK}/memories?q=${MARK}`,
      `/assets/${MARK}`,
      `/oauth/authorize?client_id=${MARK}`,
      `/metrics?${MARK}`,
    ])
      await fetch(daemon.url + path, {
        redirect: 'manual',
        headers: { 'user-agent': MARK, 'x-forwarded-for': MARK },
      });
    for (const body of [
      `{${MARK}`,
      { [MARK]: MARK },
      { pool: MARK, text: MARK },
      { pool, text: `${MARK}\0` },
    ])
      expect((await post(`/v1/remember?${MARK}`, ana.token, body)).status).toBeGreaterThanOrEqual(400);
    await post('/v1/recall', MARK, { query: MARK }, { origin: `http://${MARK}.test` });
    await post('/oauth/token', MARK, `grant_type=authorization_code&code=${MARK}`);
    await post(`/mcp?preset=${MARK}`, ana.agent.token, { jsonrpc: '2.0', id: MARK, method: MARK });
    await agent.client.callTool({ name: MARK }).catch(() => undefined);

    // First, as a pool with an unfinished write is not announced.
    await expect.poll(() => query(databaseUrl, 'select from webhook_call')).toHaveLength(1);

    // What breaks, with errors in which Postgres quotes the text: in the gateway, and then in a service.
    await query(
      databaseUrl,
      `create function choke() returns trigger language plpgsql as 'begin perform to_jsonb(new)::text::int; return new; end'`,
    );
    await query(
      databaseUrl,
      'create trigger choke before insert on command for each row execute function choke()',
    );
    expect((await refusal(ana.remember(`A ${MARK} breaks the gateway.`))).status).toBe(500);
    expect(await agent.refusal('remember', { pool, text: `A ${MARK} breaks a tool.` })).toMatchObject({
      code: 'internal',
    });
    const { request_id } = await lineWith({ transport: 'mcp', outcome: 'internal', level: 'error' });
    await lineWith({
      request_id,
      msg: expect.stringMatching(/^A request failed: invalid input syntax.*22P02/),
    });
    await query(databaseUrl, 'drop trigger choke on command');

    await query(
      databaseUrl,
      'create trigger choke before insert on memory for each row execute function choke()',
    );
    void ana.remember(`A ${MARK} breaks a service.`).catch(() => undefined);
    await lineWith({ topic: 'commit', outcome: 'failed' });
    // Past their long pauses.
    await expect
      .poll(async () => {
        await query(databaseUrl, 'update outbox set failures = 5 where dead_at is null and failures > 0');
        await query(databaseUrl, 'update webhook_call set tries = 7, due_at = now() where tries < 7');
        return daemon.output();
      })
      .toMatch(/^(?=[^]*Gave up on commit.*22P02)(?=[^]*Gave up on the webhook)/);

    const kept = JSON.stringify([
      await query(databaseUrl, 'select * from outbox'),
      await admin('daemon_status'),
    ]);
    expect(kept).toContain('22P02');
    const { stdout, stderr } = await daemon.stop('SIGKILL');
    expect(secrets.filter((secret) => (stdout + stderr + kept).includes(secret))).toEqual([]);
    expect(secrets).not.toContain(undefined);
    expect(
      stderr
        .trim()
        .split('\n')
        .filter((line) => !line.startsWith('{"level"')),
    ).toEqual([]);
  },
);
