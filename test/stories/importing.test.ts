import { once } from 'node:events';
import { renameSync, symlinkSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import {
  changeBatch,
  commandAs,
  folderWith,
  importAs,
  list,
  memoriesOf,
  repositoryWith,
} from '../support/documents';
import { daemon, refusal, story, team } from '../support/team';

const [TABS, UTC, LOGS, PORT] = [
  'Indent with tabs.',
  'Store times in UTC.',
  'Logs are kept for 30 days.',
  'The gateway listens on port 8080.',
];

const record = (number, title, status, decision, more = '') =>
  `# ${number}. ${title}\n\nDate: 2024-0${number}-01\n\n## Status\n\n${status}\n\n## Decision\n\n${decision}\n${more}`;

story('an edit, a moved line, a rename and a deletion change only their items', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const repo = repositoryWith({
    'docs/a.md': list('Style', TABS, LOGS),
    'docs/b.md': list('Gateway', PORT),
    'other.md': list('Time', UTC),
  });
  symlinkSync('a.md', repo.at('docs/twin.md'));

  const preview = await importAs(ana, pool, repo.root, { dryRun: true });
  expect(preview.changes.map(({ text }) => text)).toEqual([TABS, LOGS, PORT, UTC]);
  expect(await ana.texts()).toEqual([]);

  await Promise.all([importAs(ana, pool, repo.root), importAs(ben, pool, repo.root)]);
  const [tabs, logs, port, ...rest] = await memoriesOf(ana, pool, { status: 'all' });
  expect(rest).toHaveLength(1);
  expect(logs).toMatchObject({
    title: 'Style',
    as_of: '2025-03-01T10:00:00.000Z',
    source: { repo: 'forge.example/acme/shop', path: 'docs/a.md', line: 4 },
  });
  expect((await ben.recall('how long do we keep logs?'))[0].id).toBe(logs.id);

  repo.git('remote', 'set-url', 'origin', 'https://ben:hunter2@forge.example/acme/shop');
  repo.commit({
    'docs/twin.md': null,
    'docs/a.md': null,
    'docs/c.md': `\n${list('Style', TABS, LOGS.replace('30', '90'))}`,
    'other.md': null,
  });
  expect((await importAs(ben, pool, repo.at('docs'))).changed).toEqual({ changed: 1, moved: 1 });
  expect((await ana.memory(tabs.id)).source).toMatchObject({ path: 'docs/c.md', line: 4 });
  expect((await ana.memory(logs.id)).superseded_by).toHaveLength(1);
  expect((await importAs(ana, pool, repo.at('docs'))).status).toBe('unchanged');

  repo.commit({ 'docs/b.md': null });
  expect((await refusal(importAs(ana, pool, repo.at('docs')))).hint).toContain('--prune');
  const pruned = await importAs(ana, pool, repo.at('docs'), { prune: true });
  expect(await ana.texts()).toEqual([TABS, LOGS.replace('30', '90'), UTC]);

  const [, edit, first] = (await ben.call('import_list', { pool })).batches;
  expect((await refusal(changeBatch(ben, 'import_undo', first.id))).message).toContain('later batch');
  await changeBatch(ben, 'import_undo', pruned.id);
  expect((await changeBatch(ben, 'import_undo', edit.id)).changed).toEqual({
    retired: 1,
    restored: 1,
    moved: 1,
  });
  expect((await memoriesOf(ana, pool)).slice(0, 3)).toMatchObject([
    { id: tabs.id, source: tabs.source },
    { id: logs.id },
    { id: port.id },
  ]);
  expect((await importAs(ana, pool, repo.at('docs'), { prune: true })).changed).toEqual({
    changed: 1,
    moved: 1,
    retired: 1,
  });
});

story('an import leaves alone what people did, and a sentence lives while any file says it', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  await ana.remember(UTC, { wait_ms: 0 });
  const notes = folderWith({ 'a.md': list('A', TABS, UTC, LOGS, PORT), 'sub/b.md': list('B', TABS) });
  expect((await importAs(ana, pool, notes.root)).changed).toEqual({ added: 3 });
  const [, tabs, logs] = await memoriesOf(ana, pool);
  await ana.remember(PORT, { wait_ms: 0 });
  await ana.call('fact_invalidate', { id: logs.id, wait_ms: 0 });

  notes.write({ 'a.md': null, 'c.md': list('C', LOGS) });
  expect((await importAs(ana, pool, notes.root)).changed).toEqual({ moved: 1, kept_retired: 1 });
  expect(await ana.memory(tabs.id)).toMatchObject({ status: 'active', source: { path: 'sub/b.md' } });

  notes.write({ 'sub/b.md': Buffer.from(list('B', 'Café opens at nine.'), 'latin1') });
  expect((await importAs(ana, pool, notes.root, { prune: true })).status).toBe('unchanged');
  notes.write({ 'sub/b.md': '' });
  await importAs(ana, pool, notes.at('sub'), { prune: true });
  expect(await ana.texts()).toEqual([UTC, PORT]);
});

story('another branch or a stale checkout changes nothing without --switch', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const repo = repositoryWith({ 'AGENTS.md': list('Rules', LOGS) });
  repo.commit({ 'AGENTS.md': list('Rules', LOGS, TABS) });
  await importAs(ana, pool, repo.root);

  repo.git('checkout', '--detach');
  repo.write({ 'AGENTS.md': list('Rules', LOGS, TABS, UTC) });
  expect((await importAs(ana, pool, repo.root)).changed).toEqual({ added: 1 });
  repo.git('checkout', '-f', '-b', 'idea');
  expect((await refusal(importAs(ana, pool, repo.root, { prune: true }))).message).toMatch(
    /branch main, and this is idea/,
  );
  repo.git('checkout', '-B', 'main', 'HEAD~');
  expect((await refusal(importAs(ana, pool, repo.root, { prune: true }))).message).toMatch(
    /which this checkout lacks/,
  );
  expect(await ana.texts()).toHaveLength(3);
  await importAs(ana, pool, repo.root, { prune: true, switch: true });
  expect(await ana.texts()).toEqual([LOGS]);
});

story(
  'a superseded record becomes history, and its context and rejected options are never judged',
  async () => {
    const { pool, ana } = await team('FULL', { ana: 'writer' });
    const [MYSQL, POSTGRES] = ['Orders are stored in MySQL.', 'Orders are stored in Postgres.'];
    const repo = repositoryWith({ 'adr/0001-a.md': record(1, 'Order store', 'Accepted', MYSQL) });
    await importAs(ana, pool, repo.root);
    const more = `\n## Context\n\nOrders are stored in Oracle, whose licence we cannot afford.\n\n## Alternatives\n\n- Orders are stored in MongoDB: it has no joins.\n`;
    repo.commit({
      'adr/0002-b.md': record(2, 'Order store', 'Accepted\n\nSupersedes [1](0001-a.md)', POSTGRES, more),
    });
    expect((await importAs(ana, pool, repo.root)).changed).toEqual({ added: 3, history: 1 });
    expect((await importAs(ana, pool, repo.at('adr/0001-a.md'))).status).toBe('unchanged');

    const [old, next, option, context] = await memoriesOf(ana, pool, { status: 'all' });
    expect(old).toMatchObject({
      text: MYSQL,
      status: 'superseded',
      superseded_by: [next.id],
      as_of: '2024-01-01T00:00:00.000Z',
    });
    expect(option).toMatchObject({ rejected: true, text: expect.stringContaining('no joins') });
    expect(context).toMatchObject({ kind: 'background', title: 'Order store > Context' });
    expect((await ana.recall('did we try MongoDB?'))[0].id).toBe(option.id);
    expect((await ana.recall('orders store', { as_of: '2024-01-15' })).map(({ id }) => id)).toEqual([old.id]);
    expect(await ana.conflicts()).toEqual([]);
  },
);

story('in a PROTECTED pool a batch is one proposal, and the source moves only on approval', async () => {
  const { pool, ana, ben, cy } = await team('PROTECTED', { ana: 'writer', ben: 'approver', cy: 'writer' });
  const options = Array.from({ length: 27 }, (_, number) => `Vendor ${number}`);
  const notes = folderWith({
    'a.md': `${list('Logs', LOGS)}\n## Rejected options\n\n${options.map((name) => `- ${name}\n`).join('')}`,
    'adr/0001-a.md': record(1, 'Old logs', 'Deprecated', 'Logs are kept for 7 days.'),
  });
  const first = await importAs(ana.agent, pool, notes.root);
  expect((await importAs(ana, pool, notes.root)).proposal_id).toBe(first.proposal_id);
  await expect.poll(async () => (await ben.proposal(first.proposal_id)).checked).toBe(true);
  const proposal = await ben.proposal(first.proposal_id);
  expect(proposal).toMatchObject({ change_count: 29, conflicts: [], allowed: ['approve', 'reject'] });
  expect(proposal.changes).toHaveLength(20);
  const shown = await commandAs(ben, ['proposals', 'show', first.proposal_id, '--all']).ended;
  expect(shown.stdout).toMatch(/Import: adds 29[^]*Change 29 of 29[^]*as history/);

  expect(await cy.call('import_list', { pool })).toMatchObject({ batches: [], sources: [] });
  expect((await refusal(cy.call('import_get', { id: first.id }))).status).toBe(404);
  expect((await importAs(cy, pool, notes.root, { dryRun: true })).changed).toEqual(first.changed);

  await ben.call('proposal_reject', { id: first.proposal_id });
  expect(await cy.texts({ status: 'all' })).toEqual([]);
  await importAs(ana, pool, notes.root);
  notes.write({ 'b.md': list('Style', TABS) });
  const wider = await importAs(ana, pool, notes.root);
  const rival = await importAs(cy, pool, notes.at('b.md'), { source: wider.source });
  expect((await ana.call('proposal_list', { pool })).proposals).toMatchObject([{ id: wider.proposal_id }]);
  expect((await ben.call('proposal_approve', { id: wider.proposal_id })).status).toBe('approved');
  expect((await ben.call('proposal_approve', { id: rival.proposal_id })).status).toBe('stale');
  expect(await cy.texts()).toHaveLength(29);
  expect(await cy.texts({ status: 'superseded' })).toHaveLength(1);
  expect((await importAs(cy, pool, notes.root)).status).toBe('unchanged');

  renameSync(notes.at('b.md'), notes.at('c.md'));
  const moved = await importAs(cy, pool, notes.root);
  expect((await memoriesOf(cy, pool, { kind: 'note' })).at(-1).source.path).toBe('b.md');
  await ben.call('proposal_approve', { id: moved.proposal_id });
  const undo = await changeBatch(cy, 'import_undo', moved.id);
  expect((await memoriesOf(cy, pool, { kind: 'note' })).at(-1).source.path).toBe('c.md');
  await ben.call('proposal_approve', { id: undo.proposal_id });
  expect((await memoriesOf(cy, pool, { kind: 'note' })).at(-1).source.path).toBe('b.md');
});

story("in an ISOLATED pool an import is its person's alone, until a batch is published", async () => {
  const { pool, ana, ben, cy } = await team('ISOLATED', { ana: 'writer', ben: 'writer', cy: 'reader' });
  const notes = folderWith({ 'a.md': list('A', LOGS, TABS) });
  const own = await importAs(ana, pool, notes.root);
  expect(own.visibility).toBe('private');
  expect(await ben.call('import_list', { pool })).toMatchObject({ batches: [], sources: [] });
  expect((await importAs(ben, pool, notes.root, { dryRun: true })).changed).toEqual({ added: 2 });
  for (const operation of ['import_get', 'import_undo', 'import_publish'])
    expect((await refusal(ben.call(operation, { id: own.id }))).status).toBe(404);
  expect((await refusal(importAs(cy, pool, notes.root))).status).toBe(403);

  const published = await changeBatch(ana, 'import_publish', own.id);
  expect(await ana.texts()).toEqual([TABS, LOGS]);
  expect((await refusal(ben.call('import_undo', { id: published.id }))).status).toBe(403);
  await changeBatch(ana, 'import_undo', published.id);
  expect([await ana.texts(), await cy.texts()]).toEqual([[TABS, LOGS], []]);

  await changeBatch(ana, 'import_publish', own.id);
  notes.write({ 'a.md': list('A', LOGS.replace('30', '90')) });
  const edit = await importAs(ana, pool, notes.root, { prune: true });
  expect(await cy.texts()).toEqual([TABS, LOGS]);
  await changeBatch(ana, 'import_publish', edit.id);
  expect(await cy.texts()).toEqual([LOGS.replace('30', '90')]);
});

story(
  'the command names a bad file, masks secrets, follows imports and gets past a small proxy',
  async () => {
    const { pool, ana } = await team('FULL', { ana: 'writer' });
    const secret = `ghp_${'aB3dE5gH7j'.repeat(4).slice(0, 36)}`;
    const repo = repositoryWith({
      'CLAUDE.md':
        `# Shop\n\n@docs/rules.md and \`@docs/unread.md\`\n`.replace(' and ', '\n\n```\n') + '```\n',
      'docs/rules.md': list('Rules', `The deploy token is ${secret}.`, TABS),
      'docs/unread.md': list('Unread', UTC),
      'ui.mdc': '---\nglobs: *.tsx\n---\nNever use inline styles.\n',
      'memory.jsonl':
        '{"type":"entity","name":"api","entityType":"service","observations":["Uses Postgres"]}\n{broken\n' +
        '{"type":"relation","from":"web","to":"api","relationType":"calls"}',
    });
    const proxy = createServer(async (incoming, reply) => {
      const body = await buffer(incoming);
      if (body.length > 600) return reply.writeHead(413).end('<h1>Too large</h1>');
      const headers = { authorization: incoming.headers.authorization, 'content-type': 'application/json' };
      request(daemon.url + incoming.url, { method: 'POST', headers }, (answer) =>
        answer.pipe(reply.writeHead(answer.statusCode)),
      ).end(body);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => proxy.close());

    const paths = ['CLAUDE.md', 'ui.mdc', 'memory.jsonl'].map(repo.at);
    const args = ['import', ...paths, '--pool', pool, '--json'];
    const { code, stdout, stderr } = await commandAs(ana, args, `http://127.0.0.1:${proxy.address().port}`)
      .ended;
    expect([code, stderr]).toEqual([2, expect.stringContaining('memory.jsonl:2: ')]);
    expect(JSON.parse(stdout)).toMatchObject({ counts: { added: 5 }, masked: [expect.any(String)] });
    expect(await memoriesOf(ana, pool)).toMatchObject([
      { text: expect.stringContaining('[masked:') },
      { text: TABS },
      { text: 'api: Uses Postgres', title: 'api', tags: ['service'] },
      { text: 'web calls api' },
      { kind: 'rule', paths: ['*.tsx'] },
    ]);
    repo.write({ 'docs/rules.md': list('Rules', `The deploy token is ${secret}.`, TABS, PORT) });
    expect((await importAs(ana, pool, paths)).changed).toEqual({ added: 1 });
  },
);

story("--watch follows an editor's save, and sits out another branch", async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const repo = repositoryWith({ 'a.md': list('A', TABS) });
  const watcher = commandAs(ana, ['import', repo.root, '--pool', pool, '--watch', '--prune']);
  onTestFinished(() => watcher.stop());
  await watcher.waitFor(/1 added/);

  repo.git('checkout', '-b', 'idea');
  repo.commit({ 'a.md': list('A', TABS, LOGS) });
  await watcher.waitFor(/this is idea/);
  repo.git('checkout', 'main');
  repo.write({ 'a.md.tmp': list('A', TABS, UTC), 'a.md': null });
  renameSync(repo.at('a.md.tmp'), repo.at('a.md'));
  await expect.poll(() => ana.texts({ status: 'all' })).toEqual([TABS, UTC]);

  repo.write({ 'a.md': list('A', TABS) });
  await expect.poll(() => ana.texts()).toEqual([TABS]);
  repo.write({ 'a.md': null });
  await watcher.waitFor(/Nothing to read/);
  expect(await ana.texts()).toEqual([TABS]);
});
