// Our clients against a mock that says to come back later.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createClient } from '@lorepool/client';
import { expect, onTestFinished, test } from 'vitest';
import { DECIDING, laptop, SILENT } from '../support/hooks';

const OURS = JSON.stringify({ error: { code: 'rate_limited', message: 'Too many.', hint: 'Wait.' } });

async function mockDaemon(refusals, retryAfter, body = OURS) {
  const mock = { refusals, paths: [] };
  const server = createServer((request, response) => {
    mock.paths.push(request.resume().url);
    if (mock.refusals-- > 0) response.writeHead(429, retryAfter && { 'retry-after': retryAfter }).end(body);
    else response.end(JSON.stringify({ text: '', queued: 1, pools: [] }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(mock, { url: `http://127.0.0.1:${server.address().port}` });
}

test.for([
  ["the daemon's", '1', OURS],
  ["a proxy's, with no Retry-After", undefined, '<html>Too many</html>'],
])('a 429 that is %s is waited out', async ([, retryAfter, body]) => {
  const { url, paths } = await mockDaemon(1, retryAfter, body);
  expect(await createClient(url, 'lore_mock')('pool_list', {})).toMatchObject({ pools: [] });
  expect(paths).toHaveLength(2);
});

test.for(['3600', 'Fri, 01 Jan 2100 00:00:00 GMT'])(
  'a wait of %s is left to the caller',
  async (retryAfter) => {
    const { url, paths } = await mockDaemon(1, retryAfter);
    await expect(createClient(url, 'lore_mock')('pool_list', {})).rejects.toMatchObject({
      code: 'rate_limited',
    });
    expect(paths).toHaveLength(1);
  },
);

test('a hook never waits, and its capture goes with a later one', async () => {
  const mock = await mockDaemon(Infinity, '1');
  const { hook, talk, spooled } = laptop({ LOREPOOL_URL: mock.url, LOREPOOL_TOKEN: 'lore_mock' });
  talk(DECIDING);
  expect(await hook('Stop')).toEqual(SILENT);
  await expect.poll(() => mock.paths).toEqual(['/v1/capture']);
  expect(await hook('UserPromptSubmit')).toEqual(SILENT);
  expect(mock.paths.filter((path) => path === '/v1/capture').length).toBeLessThanOrEqual(2);
  expect(spooled()).toEqual([expect.not.stringContaining('refused')]);

  mock.refusals = 0;
  await expect.poll(() => hook('UserPromptSubmit').then(spooled)).toEqual([]);
});
