import { rmSync } from 'node:fs';
import { openPostgres } from '@lorepool/store';
import { sql } from 'kysely';
import { expect, onTestFinished } from 'vitest';
import { temporaryFolder } from '../support/processes';
import { query } from '../support/servers';
import { UNRELATED } from '../support/statements';
import { withServers } from '../support/stores';
import { team } from '../support/team';
import { onServers, serve } from '../support/watching';

const WAITING = `select pid from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`;

const HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const ASKING = {
  '/v1/updates_take': {},
  '/mcp?preset=full': {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'whoami', arguments: {} },
  },
};

withServers('news that a caller gave up waiting for comes with the next call', async () => {
  const { databaseUrl, flags } = await onServers();
  const daemon = await serve(temporaryFolder(), [...flags, '--only', 'gateway,pools']);
  onTestFinished(() => daemon.kill().then(() => rmSync(daemon.data, { recursive: true })));
  await daemon.ready();
  const { db, close } = await openPostgres(databaseUrl);
  onTestFinished(close);
  const abortedCalls = () => daemon.log().filter(({ outcome }) => outcome === 'aborted');

  for (const [before, [path, body]] of Object.entries(ASKING).entries()) {
    const { ana, ben } = await team('FULL', { ana: 'reader', ben: 'writer' }, {}, daemon.address());
    const { id } = await ben.remember(UNRELATED[0]);
    await ana.agent.call('memory_get', { id });
    await ben.call('fact_invalidate', { id });

    // With this lock held, the daemon is as slow to find her news as the test needs.
    await db.transaction().execute(async (trx) => {
      await sql`select pg_advisory_xact_lock(hashtext(${ana.agent.tokenId}))`.execute(trx);
      const patience = new AbortController();
      const asking = fetch(daemon.url + path, {
        method: 'POST',
        headers: { ...HEADERS, authorization: `Bearer ${ana.agent.token}` },
        body: JSON.stringify(body),
        signal: patience.signal,
      }).then((response) => response.text());
      await expect.poll(() => query(databaseUrl, WAITING)).toHaveLength(1);
      patience.abort();
      await expect(asking).rejects.toMatchObject({ name: 'AbortError' });
      await expect.poll(abortedCalls).toHaveLength(before + 1);
    });

    expect((await ana.agent.call('updates_take')).text, path).toMatch(new RegExp(`${id}.*invalidated`));
    expect((await ana.agent.call('updates_take')).text, path).toBe('');
  }
});
