import { expect } from 'vitest';
import { CARDS, UNRELATED } from '../support/statements';
import { refusal, sidesOf, story, team } from '../support/team';

story('in a FULL pool a memory is shared at once, with all that was said about it', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'reader' });
  const details = {
    kind: 'decision',
    title: 'Release day',
    tags: ['process'],
    key: 'release-day',
    scope: { service: 'shop' },
    source: { repo: 'shop', path: 'docs/release.md', line: 4 },
  };
  const change = await ana.agent.remember('Releases ship on Tuesdays.', {
    ...details,
    as_of: '2026-03-01T00:30:00+02:00',
  });

  expect(change).toMatchObject({ status: 'stored', visibility: 'shared', conflicts: [], checked: true });
  expect(await ben.recall('when do we release?')).toMatchObject([
    {
      ...details,
      id: change.id,
      pool,
      as_of: '2026-02-28T22:30:00.000Z',
      author: { user: ana.name, token_label: 'editor' },
      disputed_by: [],
    },
  ]);
});

story('in a PROTECTED pool a memory stays out of sight until it is approved', async () => {
  const { ana, ben, cleo } = await team('PROTECTED', { ana: 'writer', ben: 'approver', cleo: 'reader' });
  const change = await ana.agent.remember('Releases ship on Tuesdays.');
  expect(change.status).toBe('proposed');
  expect(change.id).toBeUndefined();
  for (const person of [ana, ben, cleo]) {
    expect(await person.recall('releases')).toEqual([]);
    expect(await person.texts({ status: 'all' })).toEqual([]);
  }

  const { status, id } = await ben.call('proposal_approve', { id: change.proposal_id });
  expect(status).toBe('approved');
  expect(await cleo.recall('releases')).toMatchObject([{ id, author: { user: ana.name } }]);
});

story(
  'in an ISOLATED pool a memory is private until it is published, and its history stays private',
  async () => {
    const { ana, ben } = await team('ISOLATED', { ana: 'writer', ben: 'owner' });
    const draft = await ana.agent.remember('A first guess about the import.');
    const final = await ana.call('fact_supersede', {
      id: draft.id,
      text: 'Batching halved the import time.',
    });
    expect(final.visibility).toBe('private');
    expect(await ana.recall('import')).toHaveLength(1);
    expect(await ben.recall('import')).toEqual([]);

    const published = await ana.agent.call('publish', { id: final.id });
    const { chain } = await ben.call('fact_history', { id: published.id });
    expect(chain).toMatchObject([{ id: published.id, artifact: true, visibility: 'shared', supersedes: [] }]);
    expect(JSON.stringify(chain)).not.toContain(final.id);
    expect(await ana.recall('import')).toMatchObject([{ id: published.id }]);
    expect(await ana.memory(final.id)).toMatchObject({ status: 'superseded', published_as: published.id });
    expect(await ana.call('publish', { id: final.id })).toMatchObject({
      status: 'duplicate',
      id: published.id,
    });
  },
);

story("publishing cannot take the key of someone else's artifact", async () => {
  const { ana, ben } = await team('ISOLATED', { ana: 'writer', ben: 'writer' });
  await ana.call('publish', { id: (await ana.remember(UNRELATED[0], { key: 'k' })).id });
  const { id } = await ben.remember(UNRELATED[1], { key: 'k' });
  expect(await refusal(ben.call('publish', { id }))).toMatchObject({ status: 403 });
  expect(await ana.texts()).toEqual([UNRELATED[0]]);
});

story('a change of mode exposes nothing private and approves nothing pending', async () => {
  const { setMode, ana, ben } = await team('ISOLATED', { ana: 'writer', ben: 'owner' });
  const secret = await ana.remember(UNRELATED[0]);
  await setMode('PROTECTED');
  const pending = await ana.remember(UNRELATED[1]);
  await setMode('FULL');

  expect(await ben.texts({ status: 'all' })).toEqual([]);
  expect((await ben.proposal(pending.proposal_id)).status).toBe('pending');
  expect(await ana.call('fact_supersede', { id: secret.id, text: UNRELATED[2] })).toMatchObject({
    visibility: 'private',
  });
});

story("a private memory's conflicts are its person's alone, whichever side came first", async () => {
  const { pool, ana, ben, cleo } = await team('FULL', { ana: 'writer', ben: 'owner', cleo: 'writer' });
  const before = await ana.remember(CARDS[1], { private: true });
  const shared = await ben.remember(CARDS[0]);
  const after = await cleo.remember(CARDS[1], { private: true });

  expect(shared.conflicts).toEqual([]);
  expect(after).toMatchObject({ status: 'stored' });
  expect((await ana.conflicts()).map(sidesOf)).toEqual([[before.id, shared.id]]);
  expect((await cleo.conflicts()).map(sidesOf)).toEqual([[shared.id, after.id]]);
  expect((await ana.memory(shared.id)).disputed_by).toEqual([before.id]);
  expect((await ben.memory(shared.id)).disputed_by).toEqual([]);
  expect(await ben.call('conflict_check', { pool })).toMatchObject({ conflicts: [], summary: { total: 0 } });
  expect(await ana.conflicts({ visibility: 'shared' })).toEqual([]);

  const [{ id }] = await ana.conflicts();
  expect(await refusal(ben.call('conflict_dismiss', { id, reason: 'x' }))).toMatchObject({ status: 404 });
  expect(await refusal(ana.call('conflict_resolve', { id, text: 'Both.' }))).toMatchObject({
    code: 'mixed_visibility',
  });
  await ana.call('conflict_resolve', { id, keep: before.id });
  expect(JSON.stringify(await ben.call('fact_history', { id: shared.id }))).not.toContain(before.id);
});

story('the filter applies before the limit', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const items = ['ledger', 'ledger ledger', 'the ledger'].map((text) => ({ text, private: true }));
  await ana.call('remember_many', { pool, items });
  const { id } = await ben.remember('Month end is busy for whoever owns the ledger and the invoices.');
  expect(await ben.recall('ledger', { limit: 1 })).toMatchObject([{ id }]);
});

story('an archived pool is read, and not changed', async () => {
  const { pool, ana } = await team('FULL', { ana: 'owner' });
  const { id } = await ana.remember(UNRELATED[0]);
  await ana.call('pool_archive', { pool });

  expect(await ana.texts()).toEqual([UNRELATED[0]]);
  expect((await refusal(ana.remember(UNRELATED[1]))).message).toMatch(/archived/);
  expect((await refusal(ana.call('fact_invalidate', { id }))).message).toMatch(/archived/);
  await ana.call('pool_archive', { pool, archived: false });
  expect((await ana.remember(UNRELATED[1])).status).toBe('stored');
});
