import Fastify from 'fastify';
import { expect, onTestFinished, test } from 'vitest';
import { addHeartbeats } from './heartbeats';

/** A call that has had its first heartbeat, and whose handler waits to be settled. */
async function slowCall() {
  const app = Fastify({ forceCloseConnections: true });
  onTestFinished(() => app.close());
  addHeartbeats(app, 0.02);
  const handler = {};
  app.post('/v1/slow', () => new Promise((resolve, reject) => Object.assign(handler, { resolve, reject })));
  return {
    handler,
    response: await fetch(`${await app.listen({ host: '127.0.0.1', port: 0 })}/v1/slow`, { method: 'POST' }),
  };
}

test('a slow reply is still JSON', async () => {
  const { handler, response } = await slowCall();
  handler.resolve({ status: 'stored' });
  expect(await response.text()).toMatch(/^\n+\{"status":"stored"\}$/);
});

test('a failure after a heartbeat never reads as a success', async () => {
  const { handler, response } = await slowCall();
  handler.reject(new Error('The database is gone.'));
  await expect(response.text()).rejects.toThrow('terminated');
});
