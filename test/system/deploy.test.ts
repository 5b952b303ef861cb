import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { createClient } from '@lorepool/client';
import { connect } from '@nats-io/transport-node';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { composeUp } from '../support/compose';
import { findCompose, findNginx, findSystemdAnalyze } from '../support/deploy-tools';
import { connectOverHttp, ERAS } from '../support/mcp';
import { startNginx } from '../support/nginx';
import { launch } from '../support/processes';
import { jsonLines, project, repository } from '../support/project';
import { findBinaries, query } from '../support/servers';
import { CARDS } from '../support/statements';

const programs = { compose: findCompose(), nginx: findNginx(), ...findBinaries() };
const analyze = findSystemdAnalyze();

test.skipIf(analyze === undefined)('systemd finds nothing wrong in the unit', async () => {
  const { code, stderr } = await launch(analyze, ['verify', 'deploy/lorepool.service']).ended;
  expect([code, stderr.split('\n').filter((line) => line.includes('lorepool'))]).toEqual([0, []]);
});

describe.skipIf(!(programs.compose && programs.nginx && programs.natsServer))('the compose file', () => {
  let stack, token, call;

  beforeAll(async () => {
    stack = await composeUp(
      programs,
      'LOREPOOL_EMBEDDER=minilm\nLOREPOOL_HEARTBEAT_SECONDS=1\nLOREPOOL_STRANGER_LIMIT=5\n',
    );
    await stack.exec('--admin', 'pool', 'create', 'team', '--mode', 'FULL');
    token = (await stack.exec('--admin', 'token', 'issue', '--kind', 'personal')).stdout.trim();
    call = createClient(stack.url, token, { ca: stack.ca });
  }, 600_000);
  afterAll(() => stack?.down());

  function overTls(path, { body, ...options } = {}) {
    return new Promise((resolve, reject) => {
      const sent = request(stack.url, { path, ca: stack.ca, servername: '', ...options }, async (response) =>
        resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
      );
      sent.on('error', reject).end(body);
    });
  }

  /** An nginx that was told nothing but where the daemon is, and `more`. */
  async function stockNginx(more = '') {
    const upstream = `http://127.0.0.1:${stack.ports[7340]}`;
    const nginx = await startNginx(
      programs.nginx,
      (address) => `server { listen ${address}; ${more} location / { proxy_pass ${upstream}; } }`,
    );
    onTestFinished(nginx.stop);
    const url = `http://127.0.0.1:${nginx.port}`;
    const refusals = () => readFileSync(nginx.accessLog, 'utf8').match(/\w+(?= HTTP\/1.1" 413)/g) ?? [];
    return { url, refusals, env: { LOREPOOL_URL: url, LOREPOOL_TOKEN: token } };
  }

  test('passes its health checks, and reports a conflict through the proxy', async () => {
    expect(await stack.health()).toEqual({ lorepool: 0, postgres: 0, nats: 0 });
    expect((await stack.exec('--admin', 'invite', 'ana', '--pool', 'team')).stdout).toContain(stack.url);
    await call('remember', { text: CARDS[0] });
    expect((await call('remember', { text: CARDS[1], wait_ms: 60_000 })).conflicts).toHaveLength(1);
  });

  test('publishes only the proxy, and lets nobody into NATS or Postgres without a password', async () => {
    expect(Object.keys(stack.services).filter((name) => stack.services[name].ports)).toEqual(['proxy']);
    await expect(connect({ servers: `127.0.0.1:${stack.ports[4222]}` })).rejects.toThrow(/Authorization/);
    const guessed = Object.assign(new URL(stack.databaseUrl), { password: 'lorepool' }).href;
    await expect(query(guessed, 'select')).rejects.toThrow(/password authentication failed/);
    const { jetstream } = await (await fetch(`http://127.0.0.1:${stack.ports[8222]}/varz`)).json();
    expect(jetstream.config.sync_always).toBe(true);
  });

  test('serves the metrics behind the proxy, and not through it', async () => {
    const headers = { authorization: `Bearer ${stack.secret('metrics-token')}` };
    expect((await fetch(`http://127.0.0.1:${stack.ports[7340]}/metrics`, { headers })).status).toBe(200);
    for (const path of ['/metrics', '/metrics?a', '/%6detrics'])
      expect((await overTls(path, { headers })).status).toBe(404);
  });

  test('sets a secure cookie and HSTS, names its public address, and logs no query', async () => {
    const { headers } = await overTls('/session', { method: 'POST', body: JSON.stringify({ token }) });
    expect(headers['set-cookie'][0]).toMatch(new RegExp(`^lorepool_session_${stack.ports[443]}=.*; Secure`));
    expect(headers['strict-transport-security']).toMatch(/max-age/);
    const { body } = await overTls('/.well-known/oauth-authorization-server?code=hunter2');
    expect(JSON.parse(body).issuer).toBe(stack.url);
    const log = () => readFileSync(stack.proxy.accessLog, 'utf8');
    await expect.poll(log).toContain('oauth-authorization-server');
    expect(log()).not.toContain('hunter2');
  });

  test('refuses another host, whether the client or the proxy names it', async () => {
    const forged = { 'x-forwarded-host': 'other.example' };
    expect((await overTls('/openapi.json', { headers: { host: 'other.example' } })).status).toBe(403);
    expect(
      (await fetch(`http://127.0.0.1:${stack.ports[7340]}/openapi.json`, { headers: forged })).status,
    ).toBe(403);
    // The proxy replaces what a client claims.
    expect((await overTls('/openapi.json', { headers: forged })).status).toBe(200);
  });

  test('counts refusals by the address of the client, which cannot claim another', async () => {
    const knock = async (localAddress, claimed) =>
      (await overTls('/v1/whoami', { method: 'POST', localAddress, headers: { 'x-forwarded-for': claimed } }))
        .status;
    const flood = () =>
      Promise.all(Array.from({ length: 30 }, (_, index) => knock('127.0.0.2', `10.0.0.${index}`)));
    await expect.poll(flood).toContain(429);
    expect(await knock('127.0.0.3', '127.0.0.2')).toBe(401);
  });

  test("calls outlast a proxy's read timeout, over HTTP and MCP", async () => {
    const { url } = await stockNginx('proxy_read_timeout 4s;');
    const agents = await Promise.all(ERAS.map((era) => connectOverHttp(`${url}/mcp`, { token }, era)));
    const holder = new pg.Client(stack.databaseUrl);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query('begin; lock table command, session in exclusive mode');

    const callers = [createClient(url, token), ...agents.map((agent) => agent.call)];
    const replies = callers.map((caller, index) =>
      caller('remember', { text: `Otter ${index}.`, wait_ms: 0 }),
    );
    // Signing in has no heartbeat, so its 504 shows that the timeout has passed. Twice, for calls that began later.
    for (let round = 0; round < 2; round++)
      expect(
        (await fetch(`${url}/session`, { method: 'POST', body: JSON.stringify({ token }) })).status,
      ).toBe(504);
    await holder.query('commit');
    expect((await Promise.all(replies)).map(({ status }) => status)).toEqual(['stored', 'stored', 'stored']);
  });

  test("nginx's own 413 at 1 MB is a clear error, and the shipped config lets such a call through", async () => {
    const input = { pool: 'none', items: Array(20).fill({ text: 'otter '.repeat(10_000) }) };
    await expect(createClient((await stockNginx()).url, token)('remember_many', input)).rejects.toMatchObject(
      {
        code: 'too_large',
        message: expect.stringMatching(/A proxy at .* too large/),
      },
    );
    await expect(call('remember_many', input)).rejects.toMatchObject({ code: 'not_found' });
  });

  test('import, index and commits shrink their batches on a 413', async () => {
    const { env, refusals } = await stockNginx('client_max_body_size 2k;');
    const numbers = [...Array(8).keys()];
    const filler = (number) => `Shelf ${number} holds ${'boxes and '.repeat(30)}nothing else.`;
    const { run, git, write } = repository({
      'rows.jsonl': jsonLines(numbers.map((id) => ({ id: `row-${id}`, text: filler(id) }))),
    });
    for (const number of numbers) {
      write(`src/shelf${number}.ts`, `export const shelf${number} = '${filler(number)}';\n`);
      git('add', '-A');
      git('commit', '-m', `Describe shelf ${number} for the pickers\n\n${filler(number)}`);
    }
    const json = async (...args) => {
      const { stdout, stderr, code } = await run([...args, '--pool', 'team', '--json'], { env });
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    };
    expect(JSON.stringify(await json('import', 'rows.jsonl'))).toContain('"added":8');
    expect((await json('index')).added).toEqual(
      expect.arrayContaining(numbers.map((number) => `src/shelf${number}.ts`)),
    );
    expect((await json('commits', 'record')).counts.recorded).toBeGreaterThanOrEqual(8);
    expect(refusals()).toEqual(expect.arrayContaining(['import_upload', 'code_update', 'commit_record']));
  });

  test('an item that is too large even alone is named', async () => {
    const { env } = await stockNginx('client_max_body_size 2k;');
    const long = 'The cellar holds jars. '.repeat(120);
    const rows = [
      { id: 'a', text: 'The attic is empty.' },
      { id: 'b', text: long },
    ];
    const imported = await project({ 'rows.jsonl': jsonLines(rows) }).run(
      ['import', 'rows.jsonl', '--pool', 'team'],
      { env },
    );
    expect(imported).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/rows.jsonl:2 \(3 KB\) was refused even alone. A proxy/),
    });

    const { run, git, write } = repository({});
    write('cellar.ts', 'export {};\n');
    git('add', '-A');
    git('commit', '-m', `Count the jars in the cellar\n\n${long}`);
    const recorded = await run(['commits', 'record', '--pool', 'team'], { env });
    expect(recorded).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`${git('rev-parse', 'HEAD')} was refused even alone`),
    });
  });

  test('has logged no secret, stops at SIGTERM, and then fails its health check', async () => {
    expect((await stack.daemon.stop()).code).toBe(0);
    for (const name of ['postgres-password', 'nats-password', 'metrics-token'])
      expect(stack.daemon.output()).not.toContain(stack.secret(name));
    expect((await stack.health()).lorepool).toBe(1);
  });
});
