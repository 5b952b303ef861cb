import { expect } from 'vitest';
import { CACHE, CARDS, INTERVAL, UNRELATED } from '../support/statements';
import { story, team } from '../support/team';

const outcomes = async (calls) =>
  (await Promise.allSettled(calls)).map(({ value, reason }) => value?.status ?? reason.code).sort();

story('20 identical writes make one memory', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const changes = await Promise.all(
    Array.from({ length: 20 }, (_, n) => [ana, ben][n % 2].remember(UNRELATED[0])),
  );
  expect(changes.filter(({ status }) => status === 'stored')).toHaveLength(1);
  expect(changes.filter(({ status }) => status === 'duplicate')).toHaveLength(19);
  expect(new Set(changes.map(({ id }) => id)).size).toBe(1);
  expect(await ana.texts({ status: 'all' })).toHaveLength(1);
});

story('ten calls with one idempotency key make one command', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const changes = await Promise.all(
    Array.from({ length: 10 }, () => ana.remember(UNRELATED[0], { idempotency_key: 'k' })),
  );
  expect(new Set(changes.map(({ status, command_id }) => `${status} ${command_id}`))).toEqual(
    new Set([`stored ${changes[0].command_id}`]),
  );
});

story('of two successors, one wins', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  for (const round of [0, 3, 6]) {
    const { id } = await ana.remember(UNRELATED[round]);
    const calls = [ana, ben].map((person, n) =>
      person.call('fact_supersede', { id, text: UNRELATED[round + n + 1] }),
    );
    expect(await outcomes(calls)).toEqual(['not_current', 'stored']);
    expect((await ana.call('fact_history', { id })).chain.map(({ status }) => status)).toEqual([
      'superseded',
      'active',
    ]);
  }
});

story('of many writes to one key, all are kept and the last accepted is current', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const changes = await Promise.all(
    UNRELATED.map((text, n) => [ana, ben][n % 2].remember(text, { key: 'k' })),
  );
  const { chain } = await ana.call('fact_history', { id: changes[0].id });
  expect(chain.map(({ status }) => status)).toEqual([...Array(9).fill('superseded'), 'active']);
});

story('of two opposing writes at one instant, exactly one conflict comes', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  for (const [round, [one, other]] of [CARDS, INTERVAL, CACHE].entries()) {
    const changes = await Promise.all([ana.remember(one), ben.remember(other)]);
    expect(new Set(changes.flatMap(({ conflicts }) => conflicts.map(({ id }) => id))).size).toBe(1);
    expect(await ana.conflicts()).toHaveLength(round + 1);
  }
});

story('a memory retired while it is compared leaves no open conflict', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const first = await ana.remember(CARDS[0]);
  await ana.remember(CARDS[1], { wait_ms: 0 });
  await ana.call('fact_invalidate', { id: first.id });
  expect(await ana.conflicts()).toEqual([]);
});

story.for([1, 2])('two approvers at once commit once, with %i needed', async (required_approvals) => {
  const { pool, ana, ben, cleo } = await team(
    'PROTECTED',
    { ana: 'writer', ben: 'approver', cleo: 'owner' },
    { required_approvals },
  );
  const { proposal_id: id } = await ana.remember(UNRELATED[0]);
  const statuses = await outcomes([ben, cleo].map((person) => person.call('proposal_approve', { id })));

  expect(statuses).toEqual(required_approvals === 1 ? ['approved', 'approved'] : ['approved', 'pending']);
  expect(await ana.texts({ status: 'all' })).toHaveLength(1);
  const actions = (await cleo.call('audit_list', { pool })).entries.map(({ action }) => action);
  expect(actions.filter((action) => ['proposal_approved', 'memory_activated'].includes(action))).toHaveLength(
    2,
  );
});

story('of an approval and a rejection at once, one holds', async () => {
  const { ana, ben, cleo } = await team('PROTECTED', { ana: 'writer', ben: 'approver', cleo: 'approver' });
  const { proposal_id: id } = await ana.remember(UNRELATED[0]);
  const statuses = await outcomes([
    ben.call('proposal_approve', { id }),
    cleo.call('proposal_reject', { id }),
  ]);
  const { status } = await ana.proposal(id);
  expect(statuses).toEqual([status, 'proposal_closed'].sort());
  expect(await ana.texts()).toHaveLength(status === 'approved' ? 1 : 0);
});

story('two owners cannot remove each other', async () => {
  const { admin, pool, ana, ben } = await team('FULL', { ana: 'owner', ben: 'owner' });
  await Promise.allSettled([
    ana.call('member_remove', { pool, user: ben.name }),
    ben.call('member_remove', { pool, user: ana.name }),
  ]);
  expect((await admin('member_list', { pool })).members).toHaveLength(1);
});
