import { createClient } from '@lorepool/client';
import { contract, OPERATION_NAMES, QUOTED_DATA_NOTICE } from '@lorepool/contract';
import { expect } from 'vitest';
import { connectOverHttp } from '../support/mcp';
import { CACHE, INTERVAL, UNRELATED } from '../support/statements';
import { daemon, story, team } from '../support/team';

const newsIn = ({ notices = [] }) => notices.filter((notice) => notice !== QUOTED_DATA_NOTICE);
const nextResult = async ({ agent }) => newsIn(await agent.call('whoami'));
const nextPrompt = async ({ agent }, conversation) =>
  (await agent.call('updates_take', { conversation })).text;

story('every tool can carry news', () => {
  const mute = OPERATION_NAMES.filter(
    (name) => contract[name].tool && !('notices' in contract[name].output.shape),
  );
  expect(mute).toEqual([]);
});

story('a reader hears once that a memory was retired, and then of its successor', async () => {
  const { ana, ben, cy } = await team('FULL', { ana: 'reader', ben: 'writer', cy: 'reader' });
  const { id } = await ben.remember(UNRELATED[0]);
  await ana.agent.recall('Figma');
  const successor = await ben.call('fact_supersede', {
    id,
    text: `${UNRELATED[1]}\n\x1b[2J`,
    reason: 'We moved',
  });

  await createClient(daemon.url, ana.agent.token, { news: false })('recall', { query: 'office' });
  const overMcp = await connectOverHttp(`${daemon.url}/mcp`, {
    ...ana.agent,
    headers: { 'Lorepool-News': 'off' },
  });
  expect(newsIn(await overMcp.call('recall', { query: 'mock-ups' })).join()).not.toContain('superseded');
  const told = (await Promise.all([1, 2, 3].map(() => nextResult(ana)))).flat();
  expect(told).toEqual([
    expect.stringMatching(new RegExp(`^${id}.*${ben.name} superseded.*We moved.*Fridays`)),
  ]);
  expect(told[0]).not.toContain('\x1b');
  expect([await nextPrompt(ana, 'one'), await nextResult(cy)]).toEqual(['', []]);

  await ben.call('fact_invalidate', { id: successor.id });
  expect(await nextPrompt(ana, 'one')).toMatch(new RegExp(`${successor.id}.*invalidated`));
  expect(await nextResult(ana)).toEqual([]);
});

story('each conversation that was given a rule hears of its dispute, once', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  await ben.remember(INTERVAL[0], { kind: 'rule' });
  for (const conversation of ['one', 'two']) await ana.agent.call('context', { conversation });
  await ben.remember(INTERVAL[1]);

  expect(await nextResult(ana)).toEqual([expect.stringMatching(/disputed.*30 seconds.*90 seconds/)]);
  expect(await nextPrompt(ana, 'two')).toBe('');
  expect(await nextPrompt(ana, 'one')).toContain('90 seconds');
  expect([await nextPrompt(ana, 'one'), await nextResult(ana)]).toEqual(['', []]);
});

story("an agent's own doing is no news, nor is publishing", async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const { id } = await ben.remember(CACHE[0]);
  await ana.agent.recall('search');
  const clash = await ana.agent.remember(CACHE[1]);
  expect([clash.conflicts.length, newsIn(clash)]).toEqual([1, []]);
  expect(newsIn(await ana.agent.call('fact_invalidate', { id }))).toEqual([]);

  const copy = await ana.call('publish', {
    id: (await ana.agent.remember(UNRELATED[0], { private: true })).id,
  });
  expect(await nextResult(ana)).toEqual([]);
  await ben.call('fact_invalidate', { id: copy.id });
  expect(await nextResult(ana)).toEqual([expect.stringContaining(copy.id)]);
});

story('news holds nothing that its reader may not read', async () => {
  const { admin, pool, ana, ben, cy, setMode } = await team('FULL', {
    ana: 'reader',
    ben: 'writer',
    cy: 'owner',
  });
  const { id } = await ben.remember(CACHE[0], { kind: 'rule' });
  await ana.agent.recall('search');
  expect((await cy.remember(CACHE[1], { private: true })).conflicts).toHaveLength(1);
  await setMode('PROTECTED');
  const proposed = await ben.remember(CACHE[1]);
  await ana.agent.call('context', { conversation: 'one' });
  expect(await nextResult(ana)).toEqual([]);

  await cy.call('proposal_approve', { id: proposed.proposal_id });
  await ana.conflicts();
  expect(await nextPrompt(ana, 'one')).toContain(CACHE[1]);

  await admin('member_remove', { pool, user: ana.name });
  await setMode('FULL');
  await ben.call('fact_supersede', { id, text: UNRELATED[0] });
  expect(await nextResult(ana)).toEqual([]);
});

story('much news comes in parts, and none is lost', async () => {
  const { ana, ben } = await team('FULL', { ana: 'reader', ben: 'writer' });
  const { results } = await ben.call('remember_many', { items: UNRELATED.map((text) => ({ text })) });
  await ana.agent.texts();
  for (const { id } of results) await ben.call('fact_invalidate', { id, reason: 'Because. '.repeat(200) });
  const parts = [await nextPrompt(ana), await nextPrompt(ana)];
  expect(parts[0]).toMatch(/More news comes/);
  expect(parts.join().match(/mem_\w+/g)).toEqual(results.map(({ id }) => id));
});
