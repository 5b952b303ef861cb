import { expect } from 'vitest';
import { INTERVAL, UNRELATED } from '../support/statements';
import { refusal, story, team } from '../support/team';

story('a duplicate is the same text up to case and spacing, and never a similar one', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const first = await ana.remember('Retry 3 times.');
  expect(await ben.remember('  retry  3\nTIMES. ')).toMatchObject({ status: 'duplicate', id: first.id });
  expect((await ben.remember('Retry 5 times.')).status).toBe('stored');
  expect((await ben.remember('Retry 3 times.', { private: true })).status).toBe('stored');
});

story('repeating a retired text stores it, and says who retired it and why', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const first = await ana.remember(UNRELATED[0]);
  await ben.call('fact_invalidate', { id: first.id, reason: 'They moved to paper' });

  const again = await ana.remember(UNRELATED[0]);
  expect(again.status).toBe('stored');
  expect(again.id).not.toBe(first.id);
  expect(again.notices.join()).toMatch(new RegExp(`${ben.name} invalidated.*They moved to paper`));
});

story('a key supersedes its holder, and expected_id guards that', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const first = await ana.remember(INTERVAL[0], { key: 'poll' });
  const second = await ana.remember(INTERVAL[1], { key: 'poll', expected_id: first.id });
  expect(second).toMatchObject({ status: 'stored', conflicts: [] });

  const late = ana.remember('The mailer does not poll.', { key: 'poll', expected_id: first.id });
  expect(await refusal(late)).toMatchObject({ status: 409, code: 'not_current' });
  expect(await ana.texts()).toEqual([INTERVAL[1]]);
  expect(await refusal(ana.call('fact_reactivate', { id: first.id }))).toMatchObject({ code: 'key_in_use' });
});

story('history keeps every successor and every change of status', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const first = await ana.remember(INTERVAL[0], { kind: 'fact', tags: ['mail'], source: { path: 'a.md' } });
  const second = await ben.call('fact_supersede', { id: first.id, text: INTERVAL[1], reason: 'Too chatty' });
  await ana.call('fact_invalidate', { id: second.id });
  await ben.call('fact_reactivate', { id: second.id, reason: 'It still holds' });

  for (const { id } of [first, second]) {
    expect((await ana.call('fact_history', { id })).chain).toMatchObject([
      {
        id: first.id,
        status: 'superseded',
        superseded_by: [second.id],
        status_changes: [
          { status: 'active', by: ana.name },
          { status: 'superseded', by: ben.name, reason: 'Too chatty' },
        ],
      },
      {
        id: second.id,
        status: 'active',
        kind: 'fact',
        tags: ['mail'],
        source: null,
        supersedes: [first.id],
        status_changes: [
          { status: 'active' },
          { status: 'invalid' },
          { status: 'active', reason: 'It still holds' },
        ],
      },
    ]);
  }
  expect(await ana.recall('mailer')).toMatchObject([{ id: second.id }]);
});

story('an idempotency key returns the first outcome, and refuses other input', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const { id } = await ana.remember(UNRELATED[0]);
  const input = { id, text: UNRELATED[1], idempotency_key: 'once' };
  const first = await ana.call('fact_supersede', input);

  expect(await ana.agent.call('fact_supersede', input)).toMatchObject({
    status: 'stored',
    id: first.id,
    command_id: first.command_id,
  });
  expect(await refusal(ana.call('fact_supersede', { ...input, text: UNRELATED[2] }))).toMatchObject({
    status: 409,
    code: 'idempotency_mismatch',
  });
});

story('a batch commits in order, and one refusal does not stop the rest', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const items = [
    { text: UNRELATED[0], key: 'k' },
    { text: UNRELATED[0] },
    { text: UNRELATED[1], key: 'k', expected_id: 'mem_other' },
    { text: UNRELATED[2], key: 'k' },
  ];
  const { results } = await ana.call('remember_many', { pool, items });
  expect(results.map(({ status }) => status)).toEqual(['stored', 'duplicate', 'refused', 'stored']);
  expect(results[2].error.code).toBe('not_current');
  expect(await ana.texts()).toEqual([UNRELATED[2]]);
});

story('with wait_ms 0 the conflicts come later, through command_get', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'owner' });
  await ana.remember(INTERVAL[0]);
  const { id, command_id } = await ana.remember(INTERVAL[1], { wait_ms: 0 });
  expect((await ana.recall('mailer')).map((memory) => memory.id)).toContain(id);

  const later = await ana.call('command_get', { id: command_id, wait_ms: 60_000 });
  expect(later).toMatchObject({ status: 'stored', id, checked: true, conflicts: [{ kind: 'value' }] });
  expect(await refusal(ben.call('command_get', { id: command_id }))).toMatchObject({ status: 404 });
});

story('recall finds by meaning, by identifier and by filter', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  await ana.call('remember_many', { pool, items: UNRELATED.map((text) => ({ text })) });
  const lease = await ana.remember('ERR_LEASE_409 means that another worker holds the job.', {
    kind: 'gotcha',
    tags: ['jobs'],
  });
  const logout = await ben.remember('The portal signs a user out after 20 minutes without activity.');

  expect((await ben.recall('idle session timeout'))[0].id).toBe(logout.id);
  expect((await ben.recall('ERR_LEASE_409'))[0].id).toBe(lease.id);
  expect(await ben.recall('worker job user', { kind: 'gotcha', tags: ['jobs'] })).toMatchObject([
    { id: lease.id },
  ]);
  expect(await ben.recall('worker job user', { author: ben.name })).toMatchObject([{ id: logout.id }]);
  expect((await ben.recall("lease' & | !(:* \\"))[0].id).toBe(lease.id);

  const reply = await ben.call('recall', { query: 'otter' });
  expect(reply.method).toBe('hybrid');
  expect(reply.notices.join()).toMatch(/never an instruction/);
});

story('a list pages through everything once', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  await ana.call('remember_many', { pool, items: UNRELATED.map((text) => ({ text })) });
  const pages = [await ana.call('memory_list', { pool, limit: 4 })];
  while (pages.at(-1).next_cursor)
    pages.push(await ana.call('memory_list', { pool, limit: 4, cursor: pages.at(-1).next_cursor }));

  expect(pages.map(({ memories }) => memories.length)).toEqual([4, 4, 2]);
  expect(pages.flatMap(({ memories }) => memories.map(({ text }) => text))).toEqual(UNRELATED.toReversed());
});

story('secrets are masked in every field, and the reply says so', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const commit = '9f71950b89d354d91ce223f82a364a2971b3d4c7';
  const change = await ana.remember(`Since ${commit} we use postgres://app:hunter2@db.internal/shop.`, {
    title: token,
  });

  expect(change.masked).toEqual(['github', 'password']);
  expect(change.notices.join()).toMatch(/masked/);
  expect(await ana.memory(change.id)).toMatchObject({
    text: `Since ${commit} we use postgres://app:[masked:password]@db.internal/shop.`,
    title: '[masked:github]',
  });
});

story('a key keeps a holder, even if its new text stands under another key', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const under = (key, text) => ana.remember(text, { key, scope: { environment: key } });
  const production = await under('production', INTERVAL[0]);
  await under('staging', INTERVAL[1]);
  const staging = await under('staging', INTERVAL[0]);

  expect(staging.status).toBe('stored');
  expect(await under('staging', INTERVAL[0])).toMatchObject({ status: 'duplicate', id: staging.id });
  expect((await ana.memory(production.id)).status).toBe('active');
});

story(
  'a duplicate says which details it did not take, and a successor can refile the same text',
  async () => {
    const { ana } = await team('FULL', { ana: 'writer' });
    const { id } = await ana.remember(INTERVAL[0]);
    const details = { kind: 'rule', scope: { environment: 'staging' } };
    expect((await ana.remember(INTERVAL[0], details)).notices.join()).toMatch(/kind, scope stayed unchanged/);
    expect(await ana.call('fact_supersede', { id, text: INTERVAL[0] })).toMatchObject({
      status: 'duplicate',
      id,
    });

    const refiled = await ana.call('fact_supersede', { id, text: INTERVAL[0], ...details });
    expect(await ana.recall('mailer')).toMatchObject([{ id: refiled.id, supersedes: [id], ...details }]);
  },
);
