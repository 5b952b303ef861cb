// Gateways with small limits. No service runs behind them, so a backlog stays as it is.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { addressOf, lorepool, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { createDatabase, query } from '../support/servers';
import { servers, withServers } from '../support/stores';
import { team } from '../support/team';

const AT_ONCE = 8;
const data = temporaryFolder();
let databaseUrl, narrow, hasty;

beforeAll(async () => {
  if (servers === undefined) return;
  databaseUrl = await createDatabase(servers.postgresUrl);
  const shared = [
    '--database-url',
    databaseUrl,
    '--nats-url',
    servers.natsUrl,
    '--only',
    'gateway',
    '--embedder',
    'minilm',
  ];
  narrow = await startDaemon(data, [...shared, '--calls-at-once', AT_ONCE, '--backlog-limit', 10]);
  const env = { LOREPOOL_RATE_LIMIT: '4', LOREPOOL_STRANGER_LIMIT: '2', LOREPOOL_REQUEST_TIMEOUT: '2' };
  hasty = await startDaemon(data, shared, { env });
});

afterAll(async () => {
  await Promise.all([narrow?.stop(), hasty?.stop()]);
  rmSync(data, { recursive: true });
});

const people = () => team('FULL', { ana: 'writer', ben: 'writer' }, {}, addressOf(narrow));

/** Not our client, which would wait and send it again. */
async function post({ url }, path, token, body = {}) {
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const response = await fetch(url + path, { method: 'POST', headers, body: JSON.stringify(body) });
  return {
    status: response.status,
    retryAfter: response.headers.get('retry-after'),
    body: await response.text(),
  };
}

const whoami = (daemon, { token }) => post(daemon, '/v1/whoami', token);
const toolCall = (name, input, id = 1) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: input },
});
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const tooMany = (cause) => ({
  status: 429,
  retryAfter: expect.stringMatching(/^[1-9]\d*$/),
  body: expect.stringMatching(new RegExp(`"rate_limited".*${cause}`)),
});
const OK = expect.objectContaining({ status: 200 });

const head = (name, { token }, framing) =>
  `POST /v1/${name} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer ${token}\r\n${framing}\r\n\r\n`;
const whole = (name, person, input) =>
  head(name, person, `Content-Length: ${JSON.stringify(input).length}`) + JSON.stringify(input);

function send({ url }, bytes) {
  const socket = connect(new URL(url).port, '127.0.0.1').on('error', () => undefined);
  onTestFinished(() => void socket.destroy());
  socket.write(bytes);
  return socket;
}

/** A request whose body never comes. Node says to continue as it hands the request over. */
async function stall(daemon, person, bytes = 2) {
  const socket = send(daemon, head('whoami', person, `Content-Length: ${bytes}\r\nExpect: 100-continue`));
  await once(socket, 'data');
  return socket;
}

/** Each with a token that the gateway has seen, so that it is counted before anything that is sent later. */
async function stallMany(count, person, bytes) {
  await whoami(narrow, person);
  return Promise.all(times(count, () => stall(narrow, person, bytes)));
}

withServers(
  "stalled requests use up their person's calls, on any token and over MCP, and nobody else's",
  async () => {
    const { ana, ben } = await people();
    const stalled = await stallMany(AT_ONCE, ana);
    expect(await whoami(narrow, ana)).toEqual(tooMany('8 calls'));
    expect(await post(narrow, '/mcp', ana.agent.token, toolCall('whoami', {}))).toEqual(tooMany('8 calls'));
    expect(await whoami(narrow, ben)).toEqual(OK);

    const patient = ana.call('whoami');
    for (const socket of stalled) socket.destroy();
    expect(await patient).toMatchObject({ user: ana.name });
  },
);

withServers('each message of an MCP batch is a call, and costly calls have less room', async () => {
  const { ana } = await people();
  const batch = (count, name = 'whoami') =>
    post(
      narrow,
      '/mcp',
      ana.token,
      times(count, (id) => toolCall(name, {}, id)),
    );
  expect(await batch(AT_ONCE + 1)).toMatchObject({
    status: 413,
    body: expect.stringMatching(/too_large.*8 calls/),
  });
  expect(await batch(3, 'graph_explore')).toMatchObject({
    status: 413,
    body: expect.stringMatching(/2 costly/),
  });
  expect(await batch(2, 'graph_explore')).toEqual(OK);
  await stallMany(4, ana);
  expect(await batch(5)).toEqual(tooMany('8 calls'));
  expect(await batch(4)).toEqual(OK);
});

withServers('a call counts until its work ends, though its caller hangs up, and no longer', async () => {
  const { ana, pool } = await people();
  await whoami(narrow, ana);
  // On one connection, so that all replies but the first are never given the socket.
  const socket = send(narrow, whole('plan_check', ana, { pool, text: 'Ship it.' }).repeat(2));
  await expect.poll(() => query(databaseUrl, 'select id from plan')).toHaveLength(2);
  socket.destroy();
  await once(socket, 'close');
  expect(await post(narrow, '/v1/recall', ana.token, { pool, query: 'long '.repeat(4000) })).toEqual(
    tooMany('2 costly'),
  );
  expect(await post(narrow, '/v1/recall', ana.token, { pool, query: 'short' })).toEqual(OK);

  await query(databaseUrl, `update plan set clashes = '[]'`);
  const walks = times(2, (id) => toolCall('graph_explore', { pool }, id));
  await expect.poll(() => post(narrow, '/mcp', ana.token, walks)).toEqual(OK);
});

withServers("a person's bodies are limited together, whether or not they declare their length", async () => {
  const { ana, ben } = await people();
  const chunked = (person) =>
    text(
      send(
        narrow,
        `${head('whoami', person, 'Transfer-Encoding: chunked\r\nConnection: close')}2\r\n{}\r\n0\r\n\r\n`,
      ),
    );
  await stallMany(4, ana, 16 * 1024 ** 2);
  expect(await whoami(narrow, ana)).toEqual(tooMany('64 MB'));
  expect(await chunked(ana)).toMatch(/^HTTP\/1.1 429[^]*64 MB/);
  expect(await chunked(ben)).toMatch(/^HTTP\/1.1 200/);
});

withServers("a full backlog refuses only its person's additions, until it has gone down", async () => {
  const { ana, ben, pool } = await people();
  const capture = ({ token }, conversation) =>
    post(narrow, '/v1/capture', token, {
      pool,
      conversation,
      statements: times(12, (id) => ({ id: `s${id}`, text: `Use port ${id}.`, kind: 'fact' })),
    });
  expect(await capture(ana, 'one')).toEqual(OK);
  expect(await capture(ana.agent, 'two')).toEqual(tooMany('12 changes'));
  expect(await post(narrow, '/mcp', ana.agent.token, toolCall('remember', { pool, text: 'a' }))).toEqual(
    tooMany('12 changes'),
  );
  expect(await ana.call('freshness', { pool })).toMatchObject({ queued: 12 });
  expect(await capture(ben, 'one')).toEqual(OK);

  await query(databaseUrl, 'delete from outbox');
  await expect.poll(() => capture(ana, 'two')).toEqual(OK);
});

/** Bursts until one is partly refused, as a slow machine may spread one over two windows. */
async function floodUntilRefused(request) {
  for (let burst = 0; burst < 10; burst++) {
    const refused = (await Promise.all(times(45, request))).find(({ status }) => status === 429);
    if (refused) return refused;
  }
  return undefined;
}

withServers(
  "past the rate comes a 429, which our client waits out, and another person's calls go on",
  async () => {
    const { ana, ben } = await people();
    expect(await floodUntilRefused((index) => whoami(hasty, index % 2 ? ana : ana.agent))).toEqual(
      tooMany('4 calls a second'),
    );
    expect(await whoami(hasty, ben)).toEqual(OK);
    const env = { LOREPOOL_URL: hasty.url, LOREPOOL_TOKEN: ana.token };
    expect(await lorepool(['whoami'], { env }).ended).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(ana.name),
    });
  },
);

withServers(
  'wrong and revoked tokens get 401 and then 429, and lock out no valid token at their address',
  async () => {
    const { ana, ben } = await people();
    expect(await whoami(hasty, ana.agent)).toEqual(OK);
    await ana.call('token_revoke', { id: ana.agent.tokenId });
    expect(await whoami(hasty, ana.agent)).toMatchObject({ status: 401 });
    for (const flood of [() => whoami(hasty, ana.agent), (index) => post(hasty, '/mcp', `lore_${index}`)])
      expect(await floodUntilRefused(flood)).toEqual(tooMany('without a valid token'));

    // Neither of these has been seen by this gateway.
    expect(await whoami(hasty, ana)).toEqual(OK);
    expect(await post(hasty, '/session', '', { token: ben.token })).toEqual(OK);
  },
);

withServers('OAuth registrations are limited by address', async () => {
  const register = () => post(hasty, '/oauth/register', '', { redirect_uris: [`${hasty.url}/back`] });
  expect(await register()).toMatchObject({ status: 201 });
  expect(await floodUntilRefused(register)).toEqual(tooMany('registrations'));
});

withServers('strangers who hang up while they wait cost no query, and hold up no valid token', async () => {
  const { ana } = await people();
  const blocker = new pg.Client(databaseUrl);
  await blocker.connect();
  onTestFinished(() => blocker.end());
  await blocker.query('begin; lock table oauth_client');
  const client = (name) => ({ client_name: name, redirect_uris: [`${narrow.url}/back`] });
  const register = () => post(narrow, '/oauth/register', '', client('stayed'));
  const blocked = times(4, register);
  const waiting = `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  await expect.poll(() => query(databaseUrl, waiting)).toHaveLength(4);

  const request = whole('', { token: '' }, client('left')).replace('/v1/', '/oauth/register');
  await Promise.all(times(10, () => text(send(narrow, request).end())));
  expect(await whoami(narrow, ana)).toEqual(OK);
  await blocker.query('commit');
  await Promise.all([...blocked, register()]);
  const names = await query(databaseUrl, `select name from oauth_client where name in ('stayed', 'left')`);
  expect(names).toEqual(times(5, () => ({ name: 'stayed' })));
});

withServers('a request that stalls in its headers or its body is cut off', async () => {
  const { ana } = await people();
  const stalled = ['POST /v1/whoami HTTP/1.1\r\nHo', `${head('whoami', ana, 'Content-Length: 2')}{`];
  for (const reply of await Promise.all(stalled.map((bytes) => text(send(hasty, bytes)))))
    expect(reply).toMatch(/^HTTP\/1.1 408/);
});

withServers('a limit of 0 is refused at the start', async () => {
  expect(await lorepool(['serve', '--data', data, '--rate-limit', 0]).ended).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--rate-limit.*1 or more/),
  });
});
