import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { addressOf, lorepool } from '../support/daemon';
import { freePort, holdPort, temporaryFolder } from '../support/processes';
import { createDatabase, query } from '../support/servers';
import { servers, withServers } from '../support/stores';
import { clientOf } from '../support/team';

const scratch = temporaryFolder();
afterAll(() => rmSync(scratch, { recursive: true }));

async function serve(name, args = [], env = {}) {
  const [data, port] = [join(scratch, name), await freePort()];
  const daemon = lorepool(['serve', '--data', data, '--port', port, ...args], { env });
  onTestFinished(() => daemon.stop('SIGKILL'));
  const url = `http://127.0.0.1:${port}`;
  return { ...daemon, data, url, probe: async (path) => (await fetch(url + path)).status };
}

async function expectOneLine({ ended }, pattern) {
  const { code, stderr } = await ended;
  expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(pattern)]);
  expect(code).toBe(2);
}

/** A port that drops every connection until `open` is called, and then leads to the real server. */
async function gateTo(url) {
  const target = new URL(url);
  const sockets = [];
  let [isOpen, dropped] = [false, 0];
  const { port, release } = await holdPort((socket) => {
    if (!isOpen) return void (dropped++, socket.destroy());
    sockets.push(socket);
    pipeline(socket, connect(Number(target.port), target.hostname), socket, () => undefined);
  });
  const close = () => {
    isOpen = false;
    sockets.splice(0).forEach((socket) => socket.destroy());
  };
  onTestFinished(() => close() ?? release());
  return {
    url: Object.assign(new URL(url), { host: `127.0.0.1:${port}` }).href,
    dropped: () => dropped,
    open: () => (isOpen = true),
    close,
  };
}

test('a port in use stops the start', async () => {
  const { port, release } = await holdPort();
  onTestFinished(release);
  await expectOneLine(await serve('port', ['--port', port]), /is in use.*--port/);
});

test.for([
  [['--only', 'pools'], /--database-url and --nats-url/],
  [['--only', 'poolz'], /no service named "poolz"/],
  [['--database-url', 'mysql://app:hunter2@db'], /^(?!.*hunter2).*not a valid URL/],
  [['--port', 70_000], /Correct --host or --port/],
])('%j stops the start', async ([args, pattern]) => {
  await expectOneLine(await serve('flags', args), pattern);
});

test('a failed download delays the start; meanwhile the folder is locked, writes queue and recall uses keywords', async () => {
  const hub = createServer((_request, response) => response.writeHead(503).end()).listen(0, '127.0.0.1');
  await once(hub, 'listening');
  onTestFinished(() => void hub.close());
  const env = {
    LOREPOOL_MODELS: join(scratch, 'no-models'),
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
  };
  const waiting = await serve('models', [], env);
  await waiting.waitFor(/Could not download Xenova.*HTTP 503.*LOREPOOL_MODELS/);
  await waiting.waitFor(/admin's token/);
  await expectOneLine(await serve('models'), /is locked by another lorepool.*--data/);
  expect([await waiting.probe('/healthz'), await waiting.probe('/readyz')]).toEqual([200, 503]);

  const { adminToken } = addressOf(waiting);
  const admin = clientOf(adminToken, waiting);
  await admin('pool_create', { name: 'team', mode: 'FULL' });
  const queued = await admin('remember', { text: 'Our mascot is an otter.' });
  expect(queued).toMatchObject({ status: 'queued', checked: false });
  expect(await admin('recall', { query: 'otter' })).toMatchObject({
    method: 'keywords',
    notices: expect.arrayContaining([expect.stringMatching(/keywords alone/)]),
  });
  expect(waiting.output().match(/Could not download Xenova/g)).toHaveLength(1);

  await waiting.stop('SIGKILL');
  const working = await serve('models');
  await working.waitFor(/is ready/);
  const outcome = await clientOf(adminToken, working)('command_get', {
    id: queued.command_id,
    wait_ms: 60_000,
  });
  expect(outcome).toMatchObject({ status: 'stored', checked: true });
  expect((await working.stop()).code).toBe(0);
});

withServers('an unreachable Postgres or NATS delays the start, and a later outage is a 503', async () => {
  const [postgres, nats] = [
    await gateTo(await createDatabase(servers.postgresUrl)),
    await gateTo(servers.natsUrl),
  ];
  const daemon = await serve('team', [
    '--database-url',
    postgres.url,
    '--nats-url',
    nats.url,
    '--only',
    'gateway,pools',
  ]);
  await daemon.waitFor(/Postgres at .* cannot be reached.*--database-url/);
  expect([await daemon.probe('/healthz'), await daemon.probe('/readyz')]).toEqual([200, 503]);
  // Each try fails in one of two ways, so by the fourth a cause has come again.
  await expect.poll(postgres.dropped).toBeGreaterThan(3);
  postgres.open();
  await daemon.waitFor(/NATS at .* cannot be reached.*--nats-url/);
  nats.open();
  await daemon.waitFor(/is ready/);
  const complaints = daemon.output().match(/(Postgres|NATS) at .* cannot be reached.*/g);
  expect(complaints).toEqual([...new Set(complaints)]);

  const admin = clientOf(addressOf(daemon).adminToken, daemon);
  await admin('pool_create', { name: 'team', mode: 'FULL' });
  postgres.close();
  await expect(admin('whoami')).rejects.toMatchObject({
    httpStatus: 503,
    message: 'The database is not answering.',
  });
  await expect.poll(() => daemon.probe('/readyz')).toBe(503);
  postgres.open();

  nats.close();
  const change = admin('remember', { text: 'Our mascot is an otter.', wait_ms: 0 });
  await expect.poll(async () => (await query(postgres.url, 'select id from command')).length).toBe(1);
  nats.open();
  expect((await change).status).toBe('stored');
});

withServers('a vector extension that cannot be created stops the start', async () => {
  const url = new URL(await createDatabase(servers.postgresUrl));
  await query(url.href, 'create role plain login');
  url.username = 'plain';
  await expectOneLine(
    await serve('vector', ['--database-url', url.href]),
    /"vector" extension.*CREATE EXTENSION vector/,
  );
});

withServers('a database that does not exist stops the start', async () => {
  await expectOneLine(
    await serve('missing', ['--database-url', `${servers.postgresUrl}_missing`]),
    /does not exist.*--database-url/,
  );
});
