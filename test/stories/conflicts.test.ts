import { expect } from 'vitest';
import { lorepool } from '../support/daemon';
import { CACHE, CARDS, INTERVAL, UNRELATED } from '../support/statements';
import { refusal, sidesOf, story, team } from '../support/team';

const clashingWords = ({ a, b }) => [a, b].map(({ text, span }) => text.slice(...span));

async function poolWith([one, other], mode = 'FULL') {
  const people = await team(mode, { ana: 'writer', ben: 'writer' });
  const [first, second] = [await people.ana.remember(one), await people.ben.remember(other)];
  return { ...people, first, second, conflict: second.conflicts[0] };
}

story.for([
  [CACHE, 'negation', 'medium'],
  [INTERVAL, 'value', 'medium'],
  [['Uploads are limited to 10 MB.', 'Uploads are limited to 25 MB.'], 'value', 'medium'],
  [['API keys rotate every 30 days.', 'API keys rotate every 90 days.'], 'value', 'medium'],
  [CARDS, 'directive', 'critical'],
  [
    ['Passwords must be stored as hashes.', 'Passwords must not be stored as hashes.'],
    'negation',
    'critical',
  ],
  [
    ['Never commit private keys to the repository.', 'Commit the private keys to the repository.'],
    'negation',
    'critical',
  ],
  [['Migrations must be reviewed.', 'Migrations must not be reviewed.'], 'negation', 'high'],
  [['Indent the Go templates with tabs.', 'Indent the Go templates with spaces.'], 'choice', 'low'],
])('%j is caught as it is written', async ([pair, kind, severity]) => {
  const { first, second } = await poolWith(pair);
  expect(second).toMatchObject({
    checked: true,
    conflicts: [{ kind, severity, a: { id: first.id }, b: { id: second.id } }],
  });
});

story.for([
  ['Never write card numbers to the logs.', 'Card numbers must not appear in the logs.'],
  ['The mailer polls its queue every 30 seconds.', 'The indexer polls its queue every 90 seconds.'],
  ['The search service caches its results.', 'The search service keeps its cache in Redis.'],
])('%s agrees with %s', async (pair) => {
  expect((await poolWith(pair)).second).toMatchObject({ checked: true, conflicts: [] });
});

story('the last sentence of a long memory is found, and its words are marked', async () => {
  const note = `🦦 ${UNRELATED.join(' ')}\n\n${INTERVAL[1]}`;
  const { conflict } = await poolWith([INTERVAL[0], note]);
  expect(conflict.b.text).toBe(note);
  expect(clashingWords(conflict)).toEqual(['30', '90']);
  expect(conflict.explanation).toMatch(/"30".*"90"/);
});

story('different scopes do not clash, and the earlier side goes by as_of', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const staging = await ana.remember(INTERVAL[0], { scope: { environment: 'staging' } });
  const production = await ana.remember(INTERVAL[1], { scope: { environment: 'production' } });
  expect(production.conflicts).toEqual([]);

  const old = await ana.remember('The mailer polls its queue every 5 seconds.', {
    scope: { environment: 'Staging' },
    as_of: '2020-01-01',
  });
  expect(old.conflicts.map(sidesOf)).toEqual([[old.id, staging.id]]);
});

story('conflicts come worst first, with a summary, in pages', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  await ana.call('remember_many', {
    pool,
    items: [...INTERVAL, ...CARDS, ...CACHE].map((text) => ({ text })),
  });
  const all = await ana.conflicts();
  expect(all.map(({ severity }) => severity)).toEqual(['critical', 'medium', 'medium']);
  expect(await ana.conflicts({ min_severity: 'high' })).toEqual([all[0]]);

  const first = await ana.call('conflict_check', { pool, limit: 2 });
  const second = await ana.call('conflict_check', { pool, limit: 2, cursor: first.next_cursor });
  expect(first.summary).toEqual({ total: 3, critical: 1, high: 0, medium: 2, low: 0 });
  expect([...first.conflicts, ...second.conflicts]).toEqual(all);
  expect(second.next_cursor).toBeNull();
});

story('keeping one side resolves a conflict, and reactivating the other reopens the same one', async () => {
  const { ana, first, second, conflict } = await poolWith(INTERVAL);
  expect((await ana.recall('mailer')).map((memory) => memory.disputed_by).sort()).toEqual([
    [first.id],
    [second.id],
  ]);

  expect(await ana.call('conflict_resolve', { id: conflict.id, keep: second.id })).toMatchObject({
    status: 'stored',
    id: second.id,
  });
  expect(await ana.conflicts()).toEqual([]);
  expect(await ana.recall('mailer')).toMatchObject([{ id: second.id, disputed_by: [] }]);
  expect(await refusal(ana.call('conflict_resolve', { id: conflict.id, keep: first.id }))).toMatchObject({
    status: 409,
  });

  await ana.call('fact_reactivate', { id: first.id });
  expect(await ana.conflicts()).toMatchObject([{ id: conflict.id }]);
});

story('one text replaces both sides', async () => {
  const { ana, first, second, conflict } = await poolWith(INTERVAL);
  const { id } = await ana.call('conflict_resolve', {
    id: conflict.id,
    text: 'The mailer polls once a minute.',
  });
  expect(await ana.conflicts()).toEqual([]);
  expect((await ana.call('fact_history', { id })).chain.map((memory) => [memory.id, memory.status])).toEqual([
    [first.id, 'superseded'],
    [second.id, 'superseded'],
    [id, 'active'],
  ]);
});

story('a dismissal survives a recheck, and follows the clashing sentence but no new clash', async () => {
  const { ana, second, conflict } = await poolWith([`${INTERVAL[0]} ${CACHE[0]}`, INTERVAL[1]]);
  expect((await ana.call('conflict_dismiss', { id: conflict.id, reason: 'Two mailers' })).status).toBe(
    'dismissed',
  );
  expect((await ana.call('conflict_reopen', { id: conflict.id, reason: 'One after all' })).status).toBe(
    'open',
  );
  expect(await ana.conflicts()).toHaveLength(1);
  await ana.call('conflict_dismiss', { id: conflict.id, reason: 'Two mailers' });

  await ana.call('fact_invalidate', { id: second.id });
  await ana.call('fact_reactivate', { id: second.id });
  expect(await ana.conflicts()).toEqual([]);

  const reworded = await ana.call('fact_supersede', {
    id: second.id,
    text: `${INTERVAL[1]} ${UNRELATED[0]}`,
  });
  expect(await ana.conflicts()).toEqual([]);
  await ana.call('fact_supersede', { id: reworded.id, text: `${INTERVAL[1]} ${CACHE[1]}` });
  expect(await ana.conflicts()).toMatchObject([{ kind: 'negation' }]);
});

story('a plan is held against what its author may read, and is not stored', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'reader' });
  const rule = await ana.remember(CARDS[0]);
  await ana.remember(INTERVAL[0], { private: true });
  const plan = { pool, text: `${INTERVAL[1]} ${CARDS[1]}` };

  expect((await ben.agent.call('plan_check', plan)).conflicts).toMatchObject([
    { severity: 'critical', a: { id: rule.id }, b: { type: 'plan', text: plan.text } },
  ]);
  expect((await ana.call('plan_check', plan)).conflicts.map(({ severity }) => severity)).toEqual([
    'critical',
    'medium',
  ]);
  expect(await ben.texts({ status: 'all' })).toEqual([CARDS[0]]);
  expect(await ana.conflicts()).toEqual([]);
});

story('closer private memories do not crowd out a shared one', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const rule = await ben.remember(CARDS[0]);
  const nearer = ['!', '!!', '!!!', '...', '..'].map((ending) => ({
    text: CARDS[1].replace('.', ending),
    private: true,
  }));
  await ana.call('remember_many', { pool, items: nearer });
  expect((await ana.remember(CARDS[1])).conflicts.flatMap(sidesOf)).toContain(rule.id);
});

story('closer memories of other scopes do not crowd out one of the same scope', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const scope = { service: 'mail' };
  const own = await ana.remember('The queue is polled by the mailer at intervals of 5 seconds.', { scope });
  const items = [31, 32, 33, 34, 35].map((n) => ({
    text: INTERVAL[0].replace('30', n),
    scope: { service: `other-${n}` },
  }));
  await ana.call('remember_many', { pool, items });
  expect((await ana.remember(INTERVAL[0], { scope })).conflicts.map(({ a }) => a.id)).toEqual([own.id]);
});

story(
  'an inherited dismissal can be found and reopened, and a further edit does not bring it back',
  async () => {
    const { ana, second, conflict } = await poolWith(CARDS);
    await ana.call('conflict_dismiss', { id: conflict.id, reason: 'Test data' });
    const edited = await ana.call('fact_supersede', { id: second.id, text: `${CARDS[1]} ${UNRELATED[0]}` });
    const dismissed = await ana.conflicts({ status: 'dismissed' });
    expect(dismissed).toMatchObject([{ status: 'dismissed', b: { id: edited.id } }]);

    await ana.call('conflict_reopen', { id: dismissed[0].id, reason: 'Real data' });
    await ana.agent.call('fact_supersede', { id: edited.id, text: `${CARDS[1]} ${UNRELATED[1]}` });
    expect(await ana.conflicts()).toMatchObject([{ severity: 'critical' }]);
  },
);

story('a text that replaces a rule is a rule, and holds as widely', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  await ana.remember(CARDS[0], { kind: 'rule' });
  const { conflicts } = await ana.remember(CARDS[1], { scope: { environment: 'staging' } });
  const { id } = await ana.call('conflict_resolve', {
    id: conflicts[0].id,
    text: 'Log only the last four digits.',
  });
  expect(await ana.memory(id)).toMatchObject({ kind: 'rule', scope: null });
});

story('a plan that breaks a rule in code names is caught, and one that keeps it is not', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const rule = await ana.remember(
    'Payments must not call notifications directly because of the retry storm in March.',
  );
  const check = async (text) =>
    (await ana.agent.call('plan_check', { pool, text })).conflicts.map(({ a }) => a.id);
  expect(await check('Plan: have PaymentService invoke NotificationClient.send() after the charge.')).toEqual(
    [rule.id],
  );
  expect(await check('Plan: have PaymentService publish a ChargeCompleted event to the bus.')).toEqual([]);
});

story('a later statement that reads as an update suggests superseding', async () => {
  const { conflict } = await poolWith([INTERVAL[0], 'The mailer now polls its queue every 2 minutes.']);
  expect(conflict).toMatchObject({ update: true, explanation: expect.stringContaining('supersede') });
  expect((await poolWith(INTERVAL)).conflict.update).toBe(false);
});

story('the more often recalled come first, and a recall moves nothing between pages', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  await ana.call('remember_many', { pool, items: [...INTERVAL, ...CACHE].map((text) => ({ text })) });
  const [first, second] = await ana.conflicts();
  const page = await ana.call('conflict_check', { pool, limit: 1 });

  for (let times = 0; times < 5; times++) await ana.recall(second.a.text);
  await expect.poll(() => ana.conflicts()).toEqual([second, first]);
  expect((await ana.call('conflict_check', { pool, cursor: page.next_cursor })).conflicts).toEqual([second]);
});

story('templated notes neither clash nor hide a real conflict', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const real = await ana.remember('Polling by the mailer happens once every five minutes.');
  const items = Array.from({ length: 40 }, (_, n) => ({
    text: `MAIL-${100 + n}: the mailer polled its queue and sent ${n * 7} messages.`,
  }));
  await ana.call('remember_many', { pool, items });
  expect(await ana.conflicts()).toEqual([]);
  expect((await ana.remember(INTERVAL[0])).conflicts.map(({ a }) => a.id)).toEqual([real.id]);
});

story.for([CARDS, ['Use yarn for installs.', `${UNRELATED[0]} Use pnpm for installs.`]])(
  '`compare` gives the verdict of the daemon on %s',
  async (pair) => {
    const { severity, kind, confidence, explanation, a, b } = (await poolWith(pair)).conflict;
    const { stdout } = await lorepool(['compare', ...pair, '--json', '--no-cache']).ended;
    expect(JSON.parse(stdout)).toMatchObject({
      severity,
      kind,
      confidence,
      explanation,
      a: { span: a.span },
      b: { span: b.span },
    });
  },
);

story('rules for files that cannot be the same do not conflict', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  await ana.remember('Indent with tabs.', { paths: ['*.go'] });
  expect((await ana.remember('Indent with spaces.', { paths: ['*.py'] })).conflicts).toEqual([]);
  const { conflicts } = await ana.remember('Always indent with spaces.', { paths: ['cmd/**/*.go'] });
  expect(conflicts).toMatchObject([{ a: { text: 'Indent with tabs.' } }]);
});
