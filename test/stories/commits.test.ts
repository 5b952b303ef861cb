import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import { importAs, repositoryWith } from '../support/documents';
import { refusal, story, team } from '../support/team';

const hashOf = (name) => createHash('sha1').update(name).digest('hex');
const RETRY = 'Retry uploads three times, because the CDN drops them.';
const ago = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();

const commit = (name, more = {}) => ({
  commit: hashOf(name),
  message: RETRY,
  author: 'Ana Lopez',
  authored_at: '2026-03-01T09:30:00+01:00',
  files: ['upload.ts'],
  marks: [name],
  ...more,
});
const rewritten = (name, of, more = {}) => commit(name, { marks: [of], committed_at: '2026-03-02', ...more });
const record = ({ agent }, commits, more = {}) =>
  agent.call('commit_record', { repo: 'example.com/acme/shop', commits, ...more });
const counted = async (...args) =>
  Object.fromEntries(Object.entries((await record(...args)).counts).filter(([, count]) => count > 0));
const shown = ({ agent }, name) => agent.call('commit_get', { commit: hashOf(name).slice(0, 8) });
const stateOf = async ({ agent }, name) =>
  (await agent.call('commit_check', { commits: [hashOf(name)] })).states[0];
const linked = async (person, name) => (await shown(person, name)).decisions.map(({ text }) => text);

story('a commit is kept once, whoever records it, and is never judged', async () => {
  const { ana, ben, cem } = await team('FULL', { ana: 'writer', ben: 'writer', cem: 'reader' });
  expect(await counted(ana, [commit('one'), commit('two'), commit('one')])).toEqual({ recorded: 2 });
  expect(await counted(ben, [commit('one')], { repo: 'example.com/ben/shop' })).toEqual({ known: 1 });
  expect((await shown(cem, 'one')).memory).toMatchObject({
    kind: 'commit',
    text: RETRY,
    title: `Commit ${hashOf('one').slice(0, 7)} by Ana Lopez`,
    source: { repo: 'example.com/acme/shop', commit: hashOf('one') },
    as_of: '2026-03-01T08:30:00.000Z',
    paths: ['upload.ts'],
  });
  expect((await refusal(record(cem, [commit('three')]))).status).toBe(403);
  expect((await cem.recall('why are uploads retried'))[0].kind).toBe('commit');
  expect((await ana.call('context', { task: 'Retry uploads' })).text).toBe('');

  expect((await ben.remember('Never retry uploads.')).conflicts).toEqual([]);
  expect((await ben.remember(RETRY, { wait_ms: 0 })).status).toBe('stored');
});

story('commits to a file come after the rules that govern it, and stand in for none', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const files = ['src/media/upload.ts'];
  await record(
    ana,
    Array.from({ length: 12 }, (_, n) => commit(`c${n}`, { files })),
  );
  const repo = repositoryWith({ 'src/media/AGENTS.md': RETRY });
  expect((await importAs(ana, pool, repo.root)).changed).toEqual({ added: 1 });
  const { id } = await ana.remember('Sizes are in bytes.', { paths: ['src/**'], wait_ms: 0 });
  const [first, second, third] = await ana.recall(files[0]);
  expect([first.source?.path, second.id, third.kind]).toEqual(['src/media/AGENTS.md', id, 'commit']);
});

story('a long message is masked and cut, and a long list of files says so', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const message = `Rotate postgres://shop:hunter2hunter2@db.example.com/shop ${'responsibilities '.repeat(300)}`;
  expect((await record(ana, [commit('long', { message, more_files: 4 })])).masked).toHaveLength(1);
  const { text, title } = (await shown(ana, 'long')).memory;
  expect(text).not.toContain('hunter2');
  expect(text).toMatch(/^.{3900,4000}\n\n\[The message goes on in git\.\]$/);
  expect(title).toContain('1 of its 5 files');
});

story('a later version takes the place of a record, and a retired one stays retired', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  await record(ana, [commit('one')]);
  expect(await counted(ben, [rewritten('amended', 'one', { message: 'Retry uploads twice.' })])).toEqual({
    recorded: 1,
  });
  expect(await counted(ana, [commit('stale', { marks: ['one'] })])).toEqual({ known: 1 });
  expect(await ana.texts()).toEqual(['Retry uploads twice.']);

  const { memory } = await shown(ana, 'one');
  expect(memory.source.commit).toBe(hashOf('amended'));
  await ana.call('fact_invalidate', { id: memory.id });
  await record(ben, [commit('one'), rewritten('rebased', 'one', { committed_at: '2026-04-01' })]);
  expect(await ana.texts()).toEqual([]);
});

story('in a PROTECTED pool a batch is one proposal, and repeats add none', async () => {
  const { ana, ben, cem } = await team('PROTECTED', { ana: 'writer', ben: 'approver', cem: 'writer' });
  const batch = [commit('one'), commit('two')];
  const { proposal_id: id } = await record(ana, batch);
  expect(await counted(ana, [commit('two'), rewritten('rebased', 'one')])).toEqual({ waiting: 2 });
  expect([await stateOf(ben, 'one'), await stateOf(cem, 'one')]).toEqual(['waiting', 'new']);
  await ben.call('proposal_reject', { id, reason: 'Not now.' });
  expect(await counted(ana, [commit('two'), rewritten('rebased', 'one')])).toEqual({ declined: 2 });
  expect(await ben.texts()).toEqual([]);

  const proposals = [await record(ana, batch, { again: true }), await record(cem, batch)];
  for (const { proposal_id } of proposals) await ben.call('proposal_approve', { id: proposal_id });
  expect(await ben.texts()).toEqual([RETRY, RETRY]);

  await record(ana, [commit('three')]);
  await record(ana, [commit('four')]);
  await record(ana, [rewritten('amended', 'four', { message: 'Retry uploads twice.' })]);
  const { proposals: pending } = await ben.call('proposal_list', { status: 'pending' });
  expect(pending.map(({ changes }) => changes[0].memory.source.commit).sort()).toEqual(
    [hashOf('three'), hashOf('amended')].sort(),
  );
});

story('in an ISOLATED pool a record leaves no trace until it is published', async () => {
  const { ana, ben, cem, setMode } = await team('ISOLATED', { ana: 'writer', ben: 'writer', cem: 'writer' });
  await record(ana, [commit('one'), commit('two')]);
  expect(await stateOf(ben, 'one')).toBe('new');
  expect(await refusal(shown(ben, 'one'))).toEqual(await refusal(shown(ben, 'never made')));
  expect(await counted(ben, [commit('one')])).toEqual({ recorded: 1 });
  expect((await ana.call('draft_list')).drafts).toEqual([]);

  await ana.call('publish', { id: (await shown(ana, 'one')).memory.id, wait_ms: 0 });
  expect(await counted(cem, [rewritten('rebased', 'one')])).toEqual({ known: 1 });
  await setMode('FULL');
  await record(ana, [rewritten('amended', 'two')]);
  expect((await shown(ana, 'two')).memory).toMatchObject({
    visibility: 'private',
    source: { commit: hashOf('amended') },
  });
  expect(await cem.texts()).toEqual([RETRY]);
});

story('a link is private until its decision is published, and then leads to the shared copy', async () => {
  const { ana, ben } = await team('PROTECTED', { ana: 'writer', ben: 'approver' }, { self_approval: true });
  const approve = ({ proposal_id: id }) => ben.call('proposal_approve', { id });
  const capture = (text, more) =>
    ana.agent.call('capture', {
      conversation: 'one',
      work_tree: 'shop',
      statements: [{ id: text, text, kind: 'decision' }],
      ...more,
    });
  await capture('The logo is blue.', { captured_at: ago(90), turn_started_at: ago(91) });
  await capture('The site uses Astro.', { turn_started_at: ago(30), conversation: 'two', work_tree: 'site' });
  const written = { from: ago(60), to: ago(10), work_tree: 'shop' };
  await approve(await record(ana, [commit('own', { written }), commit('theirs')]));
  await capture('Backoff is exponential.', { turn_started_at: ago(12) });
  await expect.poll(() => linked(ana, 'own')).toEqual(['Backoff is exponential.']);
  expect([await linked(ben, 'own'), await linked(ana, 'theirs')]).toEqual([[], []]);

  const [draft] = (await shown(ana, 'own')).decisions;
  const edited = await ana.call('fact_supersede', { id: draft.id, text: 'Backoff doubles.', wait_ms: 0 });
  const publication = await ana.call('publish', { id: edited.id, wait_ms: 0 });
  expect(await linked(ben, 'own')).toEqual([]);
  const { id } = await approve(publication);
  await approve(await record(ana, [rewritten('rebased', 'own')]));
  await approve(await ana.call('fact_supersede', { id, text: 'There is no backoff.', wait_ms: 0 }));
  for (const person of [ana, ben])
    expect((await shown(person, 'rebased')).decisions).toMatchObject([
      { id, text: 'Backoff doubles.', status: 'superseded' },
    ]);

  // Claiming another's commit changes nothing that others see.
  await approve(await record(ben, [commit('bens')]));
  await record(ana, [commit('bens', { written })]);
  expect([await linked(ana, 'bens'), await linked(ben, 'bens')]).toEqual([['Backoff doubles.'], []]);
});
