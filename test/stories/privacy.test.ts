// Ben does the same things in two pools. In one of them Ana also keeps private memories, with the very
// texts and keys that he uses. If any trace of them reached him, some reply of his would differ.
import fc from 'fast-check';
import { expect } from 'vitest';
import { story, team } from '../support/team';

const TEXTS = ['Tests are fast.', 'Tests are not fast.', 'Otters swim.'];
const pick = fc.nat(5);
const content = fc.record({ text: fc.constantFrom(...TEXTS), key: fc.constantFrom(undefined, 'k') });

const anasStep = fc.record({
  who: fc.constant('ana'),
  does: fc.constantFrom(
    'remember',
    'remember',
    'remember',
    'fact_supersede',
    'fact_invalidate',
    'fact_reactivate',
    'conflict_dismiss',
  ),
  content,
  pick,
});
const bensStep = fc.record({
  who: fc.constant('ben'),
  does: fc.constantFrom(
    'remember',
    'remember',
    'keep',
    'publish',
    'fact_supersede',
    'fact_invalidate',
    'fact_reactivate',
    'plan_check',
    'approve',
    'mode',
  ),
  content,
  pick,
});
const scenario = fc.record({
  mode: fc.constantFrom('FULL', 'FULL', 'PROTECTED', 'ISOLATED'),
  steps: fc.array(fc.oneof(anasStep, bensStep), { minLength: 12, maxLength: 16 }),
});

/** Few random scenarios get as far as an approval. */
const APPROVALS = {
  mode: 'PROTECTED',
  steps: [
    ['ana', 'remember', TEXTS[0]],
    ['ana', 'remember', TEXTS[1]],
    ['ben', 'remember', TEXTS[0]],
    ['ben', 'approve', TEXTS[0], 0],
    ['ben', 'remember', TEXTS[1]],
    ['ben', 'approve', TEXTS[1], 1],
  ].map(([who, does, text, pick = 0]) => ({ who, does, content: { text }, pick })),
};

const attempt = (call) => call.catch((error) => ({ error: error.toBody() }));
const choose = (items, n) => items[n % items.length] ?? 'none';

async function play({ mode, steps }, withAna) {
  const { pool, ana, ben } = await team(mode, { ana: 'writer', ben: 'owner' }, { self_approval: true });
  const [replies, bensIds, anasIds, anasConflicts, proposals] = [[], [], [], [], []];
  let approvals = 0;
  const ask = async (name, input) => replies[replies.push(await attempt(ben.call(name, input))) - 1];

  async function anaActs({ does, content, pick }) {
    const id = choose(anasIds, pick);
    anasConflicts.push(...(await ana.conflicts({ visibility: 'private' })).map((conflict) => conflict.id));
    const inputs = {
      remember: { pool, ...content, private: true },
      fact_supersede: { id, ...content },
      conflict_dismiss: { id: choose(anasConflicts, pick), reason: 'Mine' },
    };
    const reply = await attempt(ana.call(does, inputs[does] ?? { id }));
    if (reply.visibility === 'private') anasIds.push(reply.id);
  }

  async function benActs({ does, content, pick }) {
    const change = { id: choose(bensIds, pick), wait_ms: 60_000 };
    const calls = {
      remember: ['remember', { pool, ...content, wait_ms: 60_000 }],
      keep: ['remember', { pool, ...content, private: true, wait_ms: 60_000 }],
      fact_supersede: ['fact_supersede', { ...change, ...content }],
      plan_check: ['plan_check', { pool, text: content.text }],
      approve: ['proposal_approve', { id: choose(proposals, pick) }],
      mode: ['pool_update', { pool, mode: choose(['FULL', 'PROTECTED', 'ISOLATED'], pick) }],
    };
    const reply = await ask(...(calls[does] ?? [does, change]));
    if (reply.id) bensIds.push(reply.id);
    if (reply.status === 'approved') approvals++;
    if (reply.status === 'proposed') proposals.push(reply.proposal_id);

    await ben.conflicts();
    await ask('conflict_check', { pool });
    await ask('recall', { pool, query: 'fast tests and otters', limit: 2 });
    await ask('memory_list', { pool, status: 'all', limit: 3 });
    await ask('proposal_list', { pool, status: 'all' });
    await ask('fact_history', { id: choose(bensIds, pick) });
    await ask('audit_list', { pool });
    await ask('context', { pool, conversation: 'one', task: 'fast tests' });
    await ask('updates_take', { conversation: 'one' });
    // In the pool without Ana's memories these ids are missing, and the answers must be the same.
    for (const name of ['memory_get', 'fact_history', 'publish', 'fact_invalidate', 'fact_reactivate']) {
      await ask(name, { id: choose(anasIds, pick) });
    }
    await ask('conflict_reopen', { id: choose(anasConflicts, pick) });
  }

  for (const step of steps) {
    if (step.who === 'ben') await benActs(step);
    else if (withAna) await anaActs(step);
  }
  return { replies: normalised(replies), secrets: anasIds.length, disputes: anasConflicts.length, approvals };
}

/** Ids become their order of appearance; times and made-up names go. Equal conflicts may come in any order. */
function normalised(replies) {
  const ids = new Map();
  const inOrder = (key, value) =>
    key === 'conflicts'
      ? value.toSorted((one, other) => (one.a.id + one.b.id < other.a.id + other.b.id ? -1 : 1))
      : value;
  const text = JSON.stringify(replies, inOrder)
    .replace(/(?<!\\)[a-z]+_[0-9a-z]{26}\b/g, (id) => ids.get(id) ?? ids.set(id, `id${ids.size}`).get(id))
    .replace(/\d{4}-\d\d-\d\d(T[\d:.]+Z)?/g, 'time')
    .replace(/\b(pool|ana|ben)-[0-9a-f]{8}\b/g, '$1');
  return JSON.parse(text);
}

story(
  "no sequence of operations reveals one person's private memory to another",
  { timeout: 600_000 },
  async () => {
    const exercised = { secrets: 0, disputes: 0, approvals: 0 };
    await fc.assert(
      fc.asyncProperty(scenario, async (played) => {
        const [withAna, without] = await Promise.all([play(played, true), play(played, false)]);
        expect(withAna.replies).toEqual(without.replies);
        for (const name of Object.keys(exercised)) exercised[name] += withAna[name];
      }),
      { seed: 20261, numRuns: 13, examples: [[APPROVALS]], endOnFailure: true },
    );
    // Otherwise there was nothing to reveal.
    expect(exercised.secrets).toBeGreaterThan(20);
    expect(exercised.disputes).toBeGreaterThan(5);
    expect(exercised.approvals).toBeGreaterThan(1);
  },
);
