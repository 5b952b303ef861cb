import { expect } from 'vitest';
import { CARDS, INTERVAL, UNRELATED } from '../support/statements';
import { refusal, sidesOf, story, team } from '../support/team';

const CAST = { ana: 'writer', ben: 'approver', cleo: 'approver', dev: 'writer' };
const approve = (person, { proposal_id: id }) => person.call('proposal_approve', { id });

story('a proposal needs its approvals from different, current approvers', async () => {
  const { admin, pool, ana, ben, cleo, dev } = await team('PROTECTED', CAST, { required_approvals: 2 });
  const change = await ana.remember(UNRELATED[0]);
  expect((await approve(ben, change)).status).toBe('pending');
  expect((await approve(ben, change)).status).toBe('pending');

  await admin('member_add', { pool, user: ben.name, role: 'writer' });
  expect((await approve(cleo, change)).status).toBe('pending');
  await admin('member_add', { pool, user: dev.name, role: 'approver' });
  expect((await approve(dev, change)).status).toBe('approved');
  expect(await ana.texts()).toEqual([UNRELATED[0]]);
});

story('only a sole approver, and only with self_approval, approves their own proposal', async () => {
  const { admin, pool, ana, ben } = await team('PROTECTED', { ana: 'owner', ben: 'writer' });
  const first = await ana.agent.remember(UNRELATED[0]);
  const refused = await refusal(approve(ana, first));
  expect(refused.status).toBe(403);
  expect(refused.message).toContain('self_approval');

  await ana.call('pool_update', { pool, self_approval: true });
  expect((await refusal(approve(ana.agent, first))).status).toBe(403);
  expect((await approve(ana, first)).status).toBe('approved');

  await admin('member_add', { pool, user: ben.name, role: 'approver' });
  expect((await refusal(approve(ana, await ana.remember(UNRELATED[1])))).status).toBe(403);
});

story('one rejection closes a proposal, and its author reads why', async () => {
  const { pool, ana, ben, cleo } = await team('PROTECTED', CAST);
  const change = await ana.remember(UNRELATED[0]);
  expect((await ben.call('proposal_reject', { id: change.proposal_id, reason: 'Not true' })).status).toBe(
    'rejected',
  );

  expect(await refusal(approve(cleo, change))).toMatchObject({ status: 409, code: 'proposal_closed' });
  expect((await ana.agent.call('proposal_list', { pool })).proposals).toEqual([]);
  expect((await ana.agent.call('proposal_list', { pool, status: 'rejected' })).proposals).toMatchObject([
    { votes: [{ user: ben.name, approve: false, reason: 'Not true' }] },
  ]);
  expect(await ana.texts({ status: 'all' })).toEqual([]);
});

story("repeating your pending proposal returns it, and tells nothing of another's", async () => {
  const { ana, ben, dev } = await team('PROTECTED', CAST);
  const first = await ana.remember(UNRELATED[0]);
  expect((await ana.agent.remember(UNRELATED[0].toUpperCase())).proposal_id).toBe(first.proposal_id);
  const other = await dev.remember(UNRELATED[0]);
  expect(other.proposal_id).not.toBe(first.proposal_id);

  const { id } = await approve(ben, first);
  expect(await approve(ben, other)).toMatchObject({ status: 'approved', id });
  expect(await ana.remember(UNRELATED[0])).toMatchObject({ status: 'duplicate', id });
  expect(await ana.texts({ status: 'all' })).toEqual([UNRELATED[0]]);
});

story('a proposal whose target has changed goes stale', async () => {
  const { ana, ben, dev } = await team('PROTECTED', CAST);
  const { id } = await approve(ben, await ana.remember(INTERVAL[0]));
  const successor = await ana.call('fact_supersede', { id, text: INTERVAL[1], wait_ms: 60_000 });
  expect(successor).toMatchObject({ status: 'proposed', checked: true, conflicts: [] });
  expect(await ana.memory(id)).toMatchObject({ status: 'active', superseded_by: [] });

  await approve(ben, await dev.call('fact_invalidate', { id }));
  await approve(ben, await dev.call('fact_reactivate', { id }));
  expect((await approve(ben, successor)).status).toBe('stale');
  expect(await ana.texts({ status: 'all' })).toEqual([INTERVAL[0]]);
});

story('a proposal goes stale if its key was taken meanwhile', async () => {
  const { ana, ben, dev } = await team('PROTECTED', CAST);
  const [first, second] = [
    await ana.remember(UNRELATED[0], { key: 'k' }),
    await dev.remember(UNRELATED[1], { key: 'k' }),
  ];
  await approve(ben, second);
  expect((await approve(ben, first)).status).toBe('stale');
  expect(await ana.texts()).toEqual([UNRELATED[1]]);
});

story("a proposal's conflicts are for its author and the approvers, until it is approved", async () => {
  const { ana, ben, dev } = await team('PROTECTED', CAST);
  const rule = await approve(ben, await dev.remember(CARDS[0]));
  const change = await ana.remember(CARDS[1]);

  expect(change.conflicts.map(sidesOf)).toEqual([[rule.id, change.proposal_id]]);
  await expect
    .poll(() => ben.proposal(change.proposal_id))
    .toMatchObject({ checked: true, conflicts: change.conflicts });
  for (const person of [ana, ben, dev]) expect(await person.conflicts()).toEqual([]);
  expect((await dev.memory(rule.id)).disputed_by).toEqual([]);

  const { id } = await approve(ben, change);
  expect(await dev.conflicts()).toMatchObject([
    { id: change.conflicts[0].id, a: { id: rule.id }, b: { id } },
  ]);
});

story('two opposing proposals meet before the approver, and not before each other', async () => {
  const { ana, ben, dev } = await team('PROTECTED', CAST);
  const [first, second] = [await ana.remember(CARDS[0]), await dev.remember(CARDS[1])];
  expect(second.conflicts).toEqual([]);
  expect((await ana.proposal(first.proposal_id)).conflicts).toEqual([]);
  expect((await ben.proposal(first.proposal_id)).conflicts.map(sidesOf)).toEqual([
    [first.proposal_id, second.proposal_id],
  ]);

  const { id } = await approve(ben, first);
  expect((await dev.proposal(second.proposal_id)).conflicts.map(sidesOf)).toEqual([[id, second.proposal_id]]);
  await dev.agent.call('proposal_withdraw', { id: second.proposal_id });
  expect(await ben.proposal(second.proposal_id)).toMatchObject({ status: 'withdrawn', conflicts: [] });
});

story('publishing in a PROTECTED pool shows the approver nothing of the private original', async () => {
  const { ana, ben } = await team('PROTECTED', CAST);
  const original = await ana.remember(UNRELATED[0], { private: true });
  const change = await ana.call('publish', { id: original.id });
  expect((await ana.memory(original.id)).status).toBe('active');

  const { id } = await approve(ben, change);
  const seen = [await ben.proposal(change.proposal_id), await ben.call('fact_history', { id })];
  expect(JSON.stringify(seen)).not.toContain(original.id);
  expect(await ana.texts()).toEqual([UNRELATED[0]]);
});

story('once a pool is ISOLATED, an approver cannot let through what neither person may do', async () => {
  const { setMode, ana, ben, dev } = await team('PROTECTED', CAST);
  const { id } = await approve(ben, await ana.remember(UNRELATED[0]));
  const [byOther, byAuthor] = [
    await dev.call('fact_invalidate', { id }),
    await ana.call('fact_invalidate', { id }),
  ];
  await setMode('ISOLATED');

  expect((await refusal(approve(ben, byOther))).status).toBe(403);
  expect((await approve(ben, byAuthor)).status).toBe('approved');
});

story('of two opposite resolutions, the second goes stale', async () => {
  const { ana, ben, dev } = await team('PROTECTED', CAST);
  const first = await approve(ben, await ana.remember(CARDS[0]));
  const second = await approve(ben, await dev.remember(CARDS[1]));
  const [{ id }] = second.conflicts;
  const keepFirst = await ana.call('conflict_resolve', { id, keep: first.id });
  const keepSecond = await dev.call('conflict_resolve', { id, keep: second.id });

  expect((await approve(ben, keepFirst)).status).toBe('approved');
  const late = await approve(ben, keepSecond);
  expect(late.status).toBe('stale');
  expect((await ben.call('command_get', { id: late.command_id })).proposal_status).toBe('stale');
  expect(await ana.texts()).toEqual([CARDS[0]]);
});

story('a private memory that its author has retired is not published after all', async () => {
  const { ana, ben } = await team('PROTECTED', CAST);
  const { id } = await ana.remember(UNRELATED[0], { private: true });
  const change = await ana.call('publish', { id });
  await ana.call('fact_invalidate', { id });
  expect((await approve(ben, change)).status).toBe('stale');
});
