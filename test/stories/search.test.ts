import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { story, team } from '../support/team';

const idsOf = (results) => results.map(({ id }) => id);

/** Stores each `[text, details]` under its name, and gives a search that answers with those names. */
async function stock(person, items) {
  const names = new Map();
  for (const [name, [text, more]] of Object.entries(items))
    names.set((await person.remember(text, { wait_ms: 0, ...more })).id, name);
  return async (query, more) => idsOf(await person.recall(query, more)).map((id) => names.get(id));
}

story('a name or a word in any script is found by its spelling, and syntax is only text', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const find = await stock(ana, {
    plus: ['The matcher is in C++.'],
    sharp: ['The installer is in C#.'],
    plain: ['The driver is in C.'],
    ui: ['Buttons come from @acme/ui.'],
    kit: ['Icons come from @acme/ui-kit.'],
    camel: ['Hold acquireLeaseManagerLock while you rebalance.'],
    chinese: ['生产环境的数据库每天凌晨备份。'],
    japanese: ['金曜日のデプロイは禁止です。'],
    korean: ['결제 서비스는 재시도를 세 번 합니다.'],
    tagged: ['Ask the night shift first.', { tags: ['zookeeper'] }],
  });
  const firsts = { 'C++': 'plus', 'c#': 'sharp', '@acme/ui': 'ui', 'ui-kit': 'kit', LeaseManager: 'camel' };
  const words = { 备份: 'chinese', デプロイ: 'japanese', 재시도: 'korean', zookeeper: 'tagged' };
  for (const [query, name] of Object.entries({ ...firsts, ...words }))
    expect([query, (await find(query))[0]]).toEqual([query, name]);

  for (const query of [
    '!installer & (x | y):*',
    '"installer" NOT -installer',
    "installer'); --",
    '{"installer": \\ %_ $1 ?|',
  ])
    expect((await find(query))[0]).toBe('sharp');
  for (const query of ['***', '/', '\\', '{a,(/*', '?']) await find(query, { path: query });
});

story('an identifier is found inside a longer one, with its marks, and in a question', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  // Questions, which keep the judge out of it. Each answer has a rival that is closer in meaning.
  const cases = {
    ERR_QUOTA_77: [
      'Does the uploader catch errors.ERR_QUOTA_77 and show a banner?',
      'Is ERR_QUOTA_78 a quota error?',
    ],
    'ERR_LEASE_409: lease expired': [
      'Do workers back off on ERR_LEASE_409?',
      'Is ERR_LEASE_408 an expired lease?',
    ],
    '@acme/time': [
      'Do all dates on the receipts come from @acme/time@2.3.1?',
      'Is @acme/timer for acme time?',
    ],
    '--force': ['May the migrate script get --force in production?', 'Will the sales force force it?'],
    '.NET': ['Does the desktop client ship with .NET inside?', 'Is net revenue net of tax?'],
    '2.14.3': ['Did the regression come with v2.14.3 of the agent?', 'Is it 2.3.14?'],
    'commit 9f3c2ab7': [
      'Did the allocator change in 9f3c2ab7d41e08c5b6a7f0e1d2c3b4a596877869?',
      'Is commit 3c9f2ab in?',
    ],
  };
  const find = await stock(
    ana,
    Object.fromEntries(
      Object.values(cases)
        .flat()
        .map((text) => [text, [text]]),
    ),
  );
  for (const [query, [text]] of Object.entries(cases)) expect((await find(query))[0]).toBe(text);
});

story(
  'a code that no memory spells fits nothing, and nor does other Chinese, Japanese or Korean',
  async () => {
    const { ana, pool } = await team('FULL', { ana: 'writer' });
    for (const text of [
      'Why ERR_LEASE_409?',
      '数据库每天凌晨备份吗？',
      'デプロイは禁止ですか？',
      '재시도를 세 번 합니까?',
    ])
      await ana.remember(text, { wait_ms: 0 });
    const fitting = [
      'err_lease_409',
      'LEASE_409',
      '什么时候备份？',
      'デプロイはいつですか',
      '재시도는 몇 번',
    ];
    for (const query of [
      ...fitting,
      'What is ERR_LEASE_999?',
      '今天天气很好',
      '猫が好きですか',
      '고양이를 좋아합니까',
    ])
      expect([query, (await ana.call('recall', { pool, query })).nothing_fits]).toEqual([
        query,
        !fitting.includes(query),
      ]);
  },
);

story('a long memory is found by its last paragraph, which the result shows', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const last = 'The night train to the depot leaves without us unless the gate is unlocked by ten.';
  // Questions, which keep the judge out of it.
  const filler = Array.from(
    { length: 12 },
    (_, n) => `Did build ${n} of the parser pass its lint and its unit tests on the second runner?`,
  );
  const text = [...filler, last].join('\n\n');
  const { id } = await ana.remember(text, { wait_ms: 0 });
  await ana.remember('The office opens at nine.', { wait_ms: 0 });

  for (const query of ['depot', 'missing the evening railway service']) {
    const [first] = await ana.recall(query);
    expect(first).toMatchObject({ id, text, excerpt: last, passage: [text.indexOf(last), text.length] });
  }
  expect((await ana.recall('office'))[0].excerpt).toBeNull();
});

story('filters apply before the limit', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const find = await stock(ana, {
    best: ['Backups?', { as_of: '2025-06-01' }],
    scoped: [
      'Who restores backups here?',
      { scope: { service: 'Billing', environment: 'prod' }, as_of: '2025-06-01' },
    ],
    early: ['Were the old backups on tape?', { as_of: '2024-03-01T18:00:00Z', kind: 'fact' }],
    late: ['Are the new backups encrypted at rest?', { tags: ['ops'] }],
    filed: [
      'Which backups does this page describe?',
      { source: { path: 'docs/ops/restore.md' }, as_of: '2025-06-01' },
    ],
  });
  const { id } = await ben.remember('And what about my backups?', { wait_ms: 0, as_of: '2025-06-01' });
  const only = (filter) => find('backups', { limit: 1, ...filter });
  expect(await only({})).toEqual(['best']);
  expect(await only({ scope: { service: 'billing' } })).toEqual(['scoped']);
  expect(await only({ scope: { service: 'billing', environment: 'dev' } })).toEqual([]);
  expect(await only({ until: '2024-03-01' })).toEqual(['early']);
  expect(await only({ since: '2025-06-02' })).toEqual(['late']);
  expect(await only({ kind: 'fact' })).toEqual(['early']);
  expect(await only({ tags: ['ops'] })).toEqual(['late']);
  expect(await only({ path: 'docs/ops' })).toEqual(['filed']);
  expect(idsOf(await ana.recall('backups', { limit: 1, author: ben.name }))).toEqual([id]);
});

story('a path gives the memories that govern it', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const find = await stock(ana, {
    glob: ['Amounts are whole cents.', { paths: ['src/billing/**/*.{ts,tsx}'] }],
    anyDepth: ['Indent by two.', { paths: ['*.ts'] }],
    cited: ['Ask Finance before you touch `billing/refunds`.'],
    agentFile: ['Run the ledger suite too.', { source: { path: 'src/billing/AGENTS.md' } }],
    other: ['Pages load lazily.', { paths: ['src/web'] }],
    elsewhere: ['Fixtures are generated.', { paths: ['billing/refunds'] }],
  });
  const governing = ['agentFile', 'anyDepth', 'cited', 'glob'];
  for (const path of ['src/billing/refunds/send.ts', '.\\src\\billing\\refunds\\send.ts']) {
    expect((await find(path)).slice(0, 4).sort()).toEqual(governing);
    expect(await ana.texts({ path })).toHaveLength(4);
  }
  expect((await find('What must I know to change src/web/app.css?'))[0]).toBe('other');
  expect(await ana.texts({ path: '/home/ana/shop/src/web/app.css' })).toEqual(['Pages load lazily.']);
  expect(await ana.texts({ path: 'src/website/app.css' })).toEqual([]);

  expect((await find('`src/billing/refunds/send.ts:42`')).slice(0, 4).sort()).toEqual(governing);
  expect((await find('What about /home/ana/shop/src/web/billing.css?'))[0]).toBe('other');
  expect(await ana.texts({ path: '/home/ana/shop/src' })).toContain('Pages load lazily.');
});

story("a corrected rule of a folder's agent file still governs that folder", async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const { id } = await ana.remember('Amounts are in cents.', {
    source: { path: 'api/AGENTS.md' },
    wait_ms: 0,
  });
  await ana.call('fact_supersede', { id, text: 'Amounts are in mills.', wait_ms: 0 });
  expect(await ana.texts({ path: 'api/src/sum.ts' })).toEqual(['Amounts are in mills.']);
  expect(await ana.texts({ path: 'web/api/sum.ts' })).toEqual([]);

  const general = await ana.remember('Use tabs.', { source: { path: '.claude/CLAUDE.md' }, wait_ms: 0 });
  const next = await ana.call('fact_supersede', { id: general.id, text: 'Use spaces.', wait_ms: 0 });
  expect((await ana.memory(next.id)).paths).toEqual([]);
});

story('as_of finds a memory between an undone supersession and the next', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const { id } = await ana.remember('The queue is RabbitMQ.', { wait_ms: 0 });
  const undone = await ana.call('fact_supersede', { id, text: 'The queue is Kafka.', wait_ms: 0 });
  await ana.call('fact_invalidate', { id: undone.id, wait_ms: 0 });
  await ana.call('fact_reactivate', { id, wait_ms: 0 });
  await sleep(20);
  const between = new Date().toISOString();
  await sleep(20);
  await ana.call('fact_supersede', { id, text: 'The queue is SQS.', wait_ms: 0 });
  expect((await ana.recall('queue', { as_of: between })).map((memory) => memory.id)).toEqual([id]);
});

story('as_of answers what the team believed then', async () => {
  const { ana, ben, setMode } = await team('FULL', { ana: 'writer', ben: 'approver' });
  const believed = async (as_of, person = ben) =>
    (await person.recall('queue', { as_of })).map(({ text }) => text).sort();
  const moment = async () => {
    await sleep(20);
    const at = new Date().toISOString();
    await sleep(20);
    return at;
  };
  const [rabbit, kafka, sqs] = ['RabbitMQ', 'Kafka', 'SQS'].map((name) => `The queue is ${name}.`);
  await ana.remember(rabbit, { key: 'queue', as_of: '2023-01-10', wait_ms: 0 });
  const { id } = await ana.remember(kafka, { key: 'queue', as_of: '2024-05-01T15:00:00Z', wait_ms: 0 });
  await ana.remember('Is my queue idea any good?', { private: true, as_of: '2020-01-01', wait_ms: 0 });
  expect(await believed('2022-12-31')).toEqual([]);
  expect(await believed('2022-12-31', ana)).toHaveLength(1);
  expect(await believed('2024-04-30')).toEqual([rabbit]);
  expect(await believed('2024-05-01')).toEqual([kafka]);

  await ana.call('fact_invalidate', { id, wait_ms: 0 });
  const whileRetired = await moment();
  await ana.call('fact_reactivate', { id, wait_ms: 0 });
  await setMode('PROTECTED');
  const { proposal_id } = await ana.remember(sqs, { key: 'queue', wait_ms: 0 });
  const whilePending = await moment();
  await ben.call('proposal_approve', { id: proposal_id });
  expect(await believed(whileRetired)).toEqual([]);
  expect(await believed(whilePending)).toEqual([kafka]);
  expect(await believed(await moment())).toEqual([sqs]);
});

story('recall says when nothing fits, and searches several pools', async () => {
  const { admin, ana, pool } = await team('FULL', { ana: 'writer' });
  const other = await team('FULL', { ben: 'writer' });
  await admin('member_add', { pool: other.pool, user: ana.name, role: 'reader' });
  await ana.remember('Invoices go out on the first of the month.', { wait_ms: 0 });
  const { id } = await other.ben.remember('Bake the sourdough at 230 degrees.', { wait_ms: 0 });

  const query = 'oven temperature for bread';
  const alone = await ana.call('recall', { pool, query });
  expect(alone).toMatchObject({ results: [], nothing_fits: true });
  expect(alone.notices).toContainEqual(expect.stringMatching(/^Nothing fits/));
  expect(await ana.call('recall', { pool, query, also: [other.pool] })).toMatchObject({
    results: [{ id, pool: other.pool }],
    nothing_fits: false,
  });
});

story("another person's private memories move no score and no count", async () => {
  const { ana, ben, pool } = await team('FULL', { ana: 'writer', ben: 'reader' });
  await ana.remember('The merger closes in spring.');
  await ana.remember('Lunch is at noon.');
  const view = async () => [
    await ben.recall('spring merger MergerPlan'),
    await ben.call('freshness', { pool }),
  ];
  const before = await view();
  expect([before[0][0].text, before[1].caught_up]).toEqual(['The merger closes in spring.', true]);

  await ana.remember('MergerPlan: is the merger off?', { private: true, wait_ms: 0 });
  expect(await view()).toEqual(before);
});

story('a very long memory is found at once, and read by the larger model in the background', async () => {
  const { ana, pool } = await team('FULL', { ana: 'writer' });
  const filler = Array.from(
    { length: 34 },
    (_, n) => `Did build ${n} of the parser pass its lint and its unit tests on the second runner?`,
  );
  const last = 'Is the lighthouse keeper paid in herring?';
  await ana.remember([...filler, last].join('\n\n'), { wait_ms: 0 });
  expect((await ana.recall('wages in fish'))[0].excerpt).toBe(last);

  await expect.poll(() => ana.call('freshness', { pool })).toMatchObject({ caught_up: true, unindexed: 0 });
  const { results, notices } = await ana.call('recall', { pool, query: 'wages in fish' });
  expect(results[0].excerpt).toBe(last);
  expect(notices.join()).not.toMatch(/smaller/);
});

story("a record's decision comes before its context, where both fit", async () => {
  const { ana, pool } = await team('FULL', { ana: 'writer' });
  const { id } = await ana.call('import_start', { pool, source: 'shop' });
  const texts = {
    background: 'We must choose how to name log files.',
    decision: 'We name log files by their date.',
  };
  const items = Object.entries(texts).map(([kind, text], position) => ({
    path: 'a.md',
    position,
    line: 1,
    kind,
    text,
  }));
  await ana.call('import_upload', { id, files: [{ path: 'a.md', state: 'read', hash: 'h' }], items });
  await ana.call('import_run', { id });
  const kinds = async () => (await ana.recall('How to name log files?')).map(({ kind }) => kind);
  await expect.poll(kinds).toEqual(['decision', 'background']);
});
