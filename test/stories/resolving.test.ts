import { expect } from 'vitest';
import { CACHE, CARDS, INTERVAL, UNRELATED } from '../support/statements';
import { refusal, story, team } from '../support/team';

const SCOPES = { a: { environment: 'staging' }, b: { environment: 'production' } };
const WAYS = {
  keep: [({ a }) => ({ keep: a.id }), [INTERVAL[0]]],
  text: [() => ({ text: UNRELATED[0] }), [UNRELATED[0]]],
  scopes: [() => ({ scopes: SCOPES }), INTERVAL],
};

async function clash(mode = 'FULL', [one, other] = INTERVAL) {
  const people = await team('FULL', { ana: 'writer', ben: 'approver', cy: 'approver' });
  await people.ana.remember(one, { key: 'one' });
  const [conflict] = (await people.ben.remember(other, { key: 'other' })).conflicts;
  await people.setMode(mode);
  return { ...people, conflict, id: conflict.id };
}

story.for(Object.keys(WAYS))('a resolution by %s is undone as a whole', async (way) => {
  const { ana, pool, conflict, id } = await clash();
  const [inputOf, left] = WAYS[way];
  await ana.call('conflict_resolve', { id, ...inputOf(conflict), reason: 'Settled.' });
  expect([await ana.texts(), await ana.conflicts()]).toEqual([left, []]);
  expect(await ana.conflicts({ status: 'resolved' })).toMatchObject([{ id }]);
  expect(await ana.call('conflict_get', { id })).toMatchObject({
    pool,
    reason: 'Settled.',
    allowed: ['undo'],
  });

  await ana.call('conflict_undo', { id });
  expect(await ana.conflicts()).toEqual([conflict]);
  expect((await ana.call('memory_list', { pool })).memories).toMatchObject([
    { id: conflict.b.id, key: 'other', scope: null },
    { id: conflict.a.id, key: 'one', scope: null },
  ]);
  expect(await refusal(ana.call('conflict_undo', { id }))).toMatchObject({ code: 'not_current' });
});

story.for(Object.keys(WAYS))(
  'in a PROTECTED pool, %s and its undoing each need another approver',
  async (way) => {
    const { ben, cy, conflict, id } = await clash('PROTECTED');
    const [inputOf, left] = WAYS[way];
    async function passGate({ proposal_id: proposalId }) {
      expect(await refusal(ben.call('proposal_approve', { id: proposalId }))).toMatchObject({ status: 403 });
      expect((await ben.call('conflict_get', { id })).proposals).toEqual([{ id: proposalId, mine: true }]);
      await expect.poll(async () => (await cy.proposal(proposalId)).checked).toBe(true);
      const { conflicts } = await cy.proposal(proposalId);
      expect((await cy.call('proposal_approve', { id: proposalId })).status).toBe('approved');
      return conflicts;
    }

    const proposed = await ben.call('conflict_resolve', { id, ...inputOf(conflict) });
    expect(await ben.conflicts()).toEqual([conflict]);
    expect(await passGate(proposed)).toEqual([]);
    expect([await ben.texts(), await ben.conflicts()]).toEqual([left, []]);

    const undo = await ben.call('conflict_undo', { id });
    expect(await ben.conflicts()).toEqual([]);
    await passGate(undo);
    expect([await ben.texts(), await ben.conflicts()]).toEqual([INTERVAL, [conflict]]);
  },
);

story('scopes that overlap are refused, and both sides get theirs otherwise', async () => {
  const { ana, pool, id } = await clash();
  const overlapping = { a: { environment: 'staging' }, b: { service: 'mailer' } };
  expect(await refusal(ana.call('conflict_resolve', { id, scopes: overlapping }))).toMatchObject({
    code: 'invalid_input',
    message: expect.stringMatching(/overlap/),
  });
  await ana.call('conflict_resolve', { id, scopes: SCOPES });
  expect((await ana.call('memory_list', { pool })).memories).toMatchObject([
    { text: INTERVAL[1], scope: SCOPES.b },
    { text: INTERVAL[0], scope: SCOPES.a },
  ]);
});

story('a side is offered with its paraphrases, which go and come back with it', async () => {
  const { ana, ben, conflict, id } = await clash('FULL', CARDS);
  const again = await ben.remember('Full card numbers should be written to the logs.');
  const agrees = await ben.remember('Never write card numbers to the logs.');
  await ben.remember('Log the full card numbers.', { private: true });
  await ben.remember(UNRELATED[0]);

  const { a, b } = await ben.call('conflict_get', { id });
  expect([a.paraphrases, b.paraphrases]).toMatchObject([[{ id: agrees.id }], [{ id: again.id }]]);
  const before = await ana.conflicts();
  await ana.call('conflict_resolve', { id, keep: conflict.a.id, also_retire: [again.id] });
  expect(await ana.conflicts()).toEqual([]);
  await ana.call('conflict_undo', { id });
  expect(await ana.conflicts()).toEqual(before);
});

story('a whole group is kept apart by scopes in one change', async () => {
  const { ana, conflict, id } = await clash('FULL', CARDS);
  const again = await ana.remember('Full card numbers should be written to the logs.');
  expect(await ana.conflicts({ memory: conflict.a.id })).toHaveLength(2);
  expect(await ana.conflicts({ memory: again.id })).toMatchObject([{ b: { id: again.id } }]);

  await ana.call('conflict_resolve', { id, scopes: SCOPES, also_scope: { b: [again.id] } });
  expect(await ana.conflicts()).toEqual([]);
  await ana.call('conflict_undo', { id });
  expect(await ana.conflicts()).toHaveLength(2);
});

story('also_retire reaches only what the caller could retire by the same route', async () => {
  const { ana, ben, admin, conflict, id, setMode } = await clash();
  const elsewhere = await team('FULL', { dee: 'writer' });
  await admin('member_add', { pool: elsewhere.pool, user: ben.name, role: 'writer' });
  const shared = await ana.remember(UNRELATED[0]);
  await setMode('ISOLATED');
  for (const [memory, code] of [
    [shared, 'forbidden'],
    [await ana.remember(UNRELATED[1]), 'not_found'],
    [await ben.remember(UNRELATED[2]), 'mixed_visibility'],
    [await elsewhere.dee.remember(UNRELATED[3]), 'invalid_input'],
    [conflict.a, 'invalid_input'],
  ]) {
    const resolving = ben.call('conflict_resolve', { id, keep: conflict.a.id, also_retire: [memory.id] });
    expect(await refusal(resolving)).toMatchObject({ code });
  }
  expect((await ben.call('conflict_get', { id })).allowed).toEqual(['keep_a', 'dismiss']);
});

story('an undo never retires what the caller may not, nor what has moved on', async () => {
  const { ana, ben, id, setMode } = await clash();
  const successor = await ben.call('conflict_resolve', { id, text: UNRELATED[0] });
  await setMode('ISOLATED');
  expect(await refusal(ana.call('conflict_undo', { id }))).toMatchObject({ status: 403 });

  await setMode('FULL');
  await ben.call('fact_supersede', { id: successor.id, text: UNRELATED[1] });
  expect(await refusal(ana.call('conflict_undo', { id }))).toMatchObject({ code: 'not_current' });
  expect(await ana.texts()).toEqual([UNRELATED[1]]);
});

story("the overview counts and charts nothing of another's private memories or proposals", async () => {
  const { ana, ben, cy, admin, pool, conflict, id, setMode } = await clash();
  await ana.call('conflict_resolve', { id, keep: conflict.a.id });
  for (const text of CACHE) await ana.remember(text);
  await cy.remember(INTERVAL[1], { private: true });
  await setMode('PROTECTED');
  await ben.remember(INTERVAL[1]);

  const totalsOf = async (call) => {
    const { memories, proposals, conflicts, timeline } = await call('pool_overview', { pool, days: 7 });
    expect(timeline).toHaveLength(7);
    const sum = (field) => timeline.reduce((total, day) => total + day[field], 0);
    return [memories, proposals, conflicts.total, sum('opened'), sum('closed')];
  };
  expect(await totalsOf(ana.call)).toEqual([3, 0, 1, 2, 1]);
  expect(await totalsOf(cy.call)).toEqual([4, 1, 2, 3, 1]);
  expect(await totalsOf(admin)).toEqual([0, 0, 0, 0, 0]);
});

story('passages meet shared memories only, and one that the pool holds adds no conflict', async () => {
  const { ana, pool } = await clash();
  await ana.remember(CACHE[0], { private: true });
  await ana.remember(CARDS[0], { scope: { service: 'billing' } });
  const reader = await ana.signIn({ kind: 'agent', read_only: true });
  const passages = [
    { text: CARDS[1] },
    { text: CARDS[1], scope: { service: 'shop' } },
    { text: CACHE[1] },
    { text: INTERVAL[1] },
  ];
  const { results } = await reader.call('passage_check', { pool, passages });
  expect(results.map(({ conflicts }) => conflicts.map(({ a, b }) => [a.text, b.text]))).toEqual([
    [CARDS],
    [],
    [],
    [],
  ]);
  expect(await ana.texts()).toHaveLength(4);
});

story('a proposed resolution of a large group comes with all its changes', async () => {
  const { pool, ana, ben, id, setMode } = await clash();
  const texts = Array.from({ length: 20 }, (_, number) => ({ text: `Item${number}` }));
  const { results } = await ana.call('remember_many', { pool, items: texts, wait_ms: 0 });
  await setMode('PROTECTED');
  const also_scope = { b: results.map((result) => result.id) };
  const { proposal_id } = await ana.call('conflict_resolve', { id, scopes: SCOPES, also_scope, wait_ms: 0 });
  expect((await ben.proposal(proposal_id)).changes).toHaveLength(22);
  expect((await ben.call('proposal_list', { pool })).proposals[0].changes).toHaveLength(22);
  const page = await ben.call('proposal_get', { id: proposal_id, offset: 1, limit: 5 });
  expect(page.proposal.changes).toHaveLength(5);
});
