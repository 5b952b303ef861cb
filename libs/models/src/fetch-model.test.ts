import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { fetchModel } from './fetch-model';
import { inspectModel } from './inspect-model';

const WEIGHTS = 'the weights';
const SPEC = {
  id: 'tiny',
  repository: 'maker/tiny',
  commit: 'abc',
  files: [
    { path: 'weights', bytes: WEIGHTS.length, sha256: createHash('sha256').update(WEIGHTS).digest('hex') },
  ],
};

beforeEach(() => {
  for (const name of Object.keys(process.env))
    if (/^(https?|no)_proxy$/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** It gives each answer in turn, and then keeps to the last. */
async function hubThat(...answers) {
  const seen = { paths: [], ranges: [], bytes: 0 };
  const address = await listening(
    createServer(({ url, headers: { range } }, response) => {
      seen.ranges.push(range);
      (answers[seen.paths.push(url) - 1] ?? answers.at(-1))(response, Number(/\d+/.exec(range) ?? 0), seen);
    }),
  );
  const cacheFolder = mkdtempSync(join(tmpdir(), 'lorepool-test-'));
  onTestFinished(() => rmSync(cacheFolder, { recursive: true }));
  const showProgress = () => ({ advance: (bytes) => (seen.bytes += bytes), finish: () => undefined });
  const source = { cacheFolder, hubUrl: `http://${address}`, showProgress };
  const fetch = () => fetchModel(SPEC, source);
  const weights = async () => readFileSync(join(await fetch(), 'weights'), 'utf8');
  return { seen, address, source, fetch, weights, state: () => inspectModel(SPEC, source) };
}

const whole = (response) => response.end(WEIGHTS);
const rest = (response, from) =>
  response.writeHead(206, { 'content-range': `bytes ${from}-10/11` }).end(WEIGHTS.slice(from));
const cutAfter = (text) => async (response, _from, seen) => {
  response.writeHead(200, { 'content-length': WEIGHTS.length }).write(text);
  await vi.waitUntil(() => seen.bytes === text.length, 60_000);
  response.destroy();
};
const refusal = (response) => response.writeHead(403).end();
const loginPage = (response) => response.end('<p>');

test('a model is fetched at its pinned commit, once, and again if it is damaged', async () => {
  const { seen, fetch, weights, state } = await hubThat(whole);
  expect(await state()).toBe('missing');
  const [folder] = await Promise.all([fetch(), fetch()]);
  await fetch();
  expect(seen).toMatchObject({ paths: ['/maker/tiny/resolve/abc/weights'], bytes: WEIGHTS.length });
  expect(await state()).toBe('ready');

  writeFileSync(join(folder, 'weights'), 'the wights');
  expect(await state()).toBe('damaged');
  expect(await weights()).toBe(WEIGHTS);
});

test.for([
  ['a login page', loginPage, /wrong SHA-256/],
  ['a refusal', refusal, /HTTP 403/],
  ['an endless reply', (response) => response.write(WEIGHTS.repeat(2)), /wrong SHA-256/],
])('%s is named, and nothing of it is kept', async ([, respond, cause]) => {
  const { source, fetch } = await hubThat(respond);
  await expect(fetch()).rejects.toMatchObject({
    message: expect.stringMatching(cause),
    hint: expect.stringMatching(/LOREPOOL_MODELS/),
  });
  expect(readdirSync(join(source.cacheFolder, 'maker/tiny/abc'))).toEqual(['lock']);
});

test.for([
  ['takes a range', rest],
  ['ignores a range', whole],
])('a cut download goes on at once, from a hub that %s', async ([, answer]) => {
  const { seen, weights } = await hubThat(cutAfter('the'), answer);
  expect(await weights()).toBe(WEIGHTS);
  expect(seen).toMatchObject({ ranges: [undefined, 'bytes=3-'], bytes: WEIGHTS.length });
});

test('a later run goes on from what an earlier one got', async () => {
  const { seen, fetch, weights, state } = await hubThat(cutAfter('the w'), refusal, loginPage, rest);
  await expect(fetch()).rejects.toThrow(/HTTP 403/);
  await expect(fetch()).rejects.toThrow(/too short/);
  expect(await state()).toBe('partly downloaded');
  expect(await weights()).toBe(WEIGHTS);
  expect(seen.ranges.at(-1)).toBe('bytes=5-');
});

test('a damaged beginning is fetched again', async () => {
  const { seen, fetch, weights } = await hubThat(cutAfter('THE'), refusal, rest);
  await expect(fetch()).rejects.toThrow(/HTTP 403/);
  expect(await weights()).toBe(WEIGHTS);
  expect(seen.ranges.slice(2)).toEqual(['bytes=3-', undefined]);
});

/** It leads to the hub alone, for the right password. */
async function proxyTo(hub) {
  const asked = [];
  const server = createServer().on('connect', ({ url, headers }, socket) => {
    asked.push(url);
    if (headers['proxy-authorization'] !== `Basic ${btoa('ana:open sesame')}`)
      return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(Number(hub.address.split(':')[1]), '127.0.0.1'), socket, () => undefined);
  });
  return { asked, address: await listening(server) };
}

test('a download goes through the proxy, unless NO_PROXY names the hub', async () => {
  const [hub, nearHub] = [await hubThat(whole), await hubThat(whole)];
  const proxy = await proxyTo(hub);
  vi.stubEnv('http_proxy', `ana:open%20sesame@${proxy.address}`);
  vi.stubEnv('NO_PROXY', `example.com,${nearHub.address}`);
  expect([await hub.weights(), await nearHub.weights()]).toEqual([WEIGHTS, WEIGHTS]);
  expect(proxy.asked).toEqual([hub.address]);
});

test("HTTPS_PROXY serves an https hub, and a refusal does not show the proxy's password", async () => {
  const hub = await hubThat(whole);
  const proxy = await proxyTo(hub);
  hub.source.hubUrl = `https://${hub.address}`;
  for (const [scheme, cause] of [
    ['http', /407/],
    ['socks5', /HTTPS_PROXY is not/],
  ]) {
    vi.stubEnv('HTTPS_PROXY', `${scheme}://ana:hunter2@${proxy.address}`);
    const { message, hint } = await hub.fetch().catch((error) => error);
    expect(message).toMatch(cause);
    expect(message + hint).not.toContain('hunter2');
  }
  expect(proxy.asked).toEqual([hub.address]);
});
