// The services start one by one, so that a write is first queued, and then unchecked.
import { rmSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { addressOf, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { createDatabase } from '../support/servers';
import { CACHE, INTERVAL, UNRELATED } from '../support/statements';
import { servers, withServers } from '../support/stores';
import { team } from '../support/team';

withServers('an author hears once how a queued or unchecked write has ended', async () => {
  const [data, database] = [temporaryFolder(), await createDatabase(servers.postgresUrl)];
  onTestFinished(() => rmSync(data, { recursive: true }));
  async function start(only) {
    const copy = await startDaemon(data, [
      '--database-url',
      database,
      '--nats-url',
      servers.natsUrl,
      '--only',
      only,
    ]);
    onTestFinished(() => copy.stop());
    return copy;
  }
  const roles = { ana: 'writer', ben: 'writer', cy: 'writer' };
  const gateway = addressOf(await start('gateway'));
  const { admin, pool, ana, ben, cy } = await team('FULL', roles, {}, gateway);
  const prompt = async ({ agent }) => (await agent.call('updates_take')).text;

  const [queued, doomed] = await Promise.all([ana.agent.remember(CACHE[0]), cy.agent.remember(UNRELATED[1])]);
  expect([queued.status, doomed.status]).toEqual(['queued', 'queued']);
  await admin('member_add', { pool, user: cy.name, role: 'reader' });
  // Nobody reads the reply to this, so it does not count as telling him.
  const abandoned = fetch(`${gateway.url}/v1/command_get`, {
    method: 'POST',
    headers: { authorization: `Bearer ${cy.agent.token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ id: doomed.command_id, wait_ms: 60_000 }),
    signal: AbortSignal.timeout(1000),
  });
  await expect(abandoned).rejects.toMatchObject({ name: 'TimeoutError' });
  await start('pools');
  await cy.call('command_get', { id: doomed.command_id, wait_ms: 60_000 }).catch(() => undefined);
  await expect.poll(() => prompt(cy)).toContain(`${doomed.command_id} was refused`);

  // With no judge these do not wait. If each took its minute, the test would run out of time.
  const unchecked = [];
  for (const text of [...INTERVAL, UNRELATED[0], UNRELATED[2]])
    unchecked.push(await ben.agent.remember(text));
  const unawaited = await ben.agent.remember(UNRELATED[3], { wait_ms: 0 });
  expect(unchecked.map(({ status, checked }) => [status, checked])).toEqual(Array(4).fill(['stored', false]));
  expect([await prompt(ana), await prompt(ben)]).toEqual(['', '']);

  await start('conflicts');
  await ana.conflicts();
  await ben.agent.call('command_get', { id: unchecked[3].command_id }).then(({ notices }) => {
    const news = notices.join('\n');
    expect(news).toMatch(new RegExp(`${unchecked[1].command_id}.*has 1 conflict.*30 seconds.*90 seconds`));
    expect(news).toMatch(new RegExp(`${unchecked[2].command_id}.*has no conflict`));
    for (const silent of [unchecked[3].command_id, unawaited.command_id, 'now disputed'])
      expect(news).not.toContain(silent);
  });
  expect(await prompt(ana)).toContain(`queued write ${queued.command_id} (stored: mem_`);
  expect(await Promise.all([ana, ben, cy].map(prompt))).toEqual(['', '', '']);
});
