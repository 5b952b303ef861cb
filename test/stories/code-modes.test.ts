import { expect } from 'vitest';
import { BILLING, indexAs, searchAs } from '../support/code';
import { project } from '../support/project';
import { refusal, story, team } from '../support/team';

const FOUND = 'billing.ts chargeInvoice';

async function shop(mode) {
  const people = await team(mode, { ana: 'writer', ben: 'writer', cy: 'approver', dee: 'reader', out: null });
  const { cwd, write } = project({ 'billing.ts': BILLING });
  const index = (person, options) => indexAs(person, people.pool, cwd, options);
  const first = async (person, query = 'chargeInvoice') => (await searchAs(person, people.pool, query))[0];
  const listed = async (person) => (await person.call('code_list', { pool: people.pool })).indexes;
  return { ...people, write, index, first, listed };
}

story('FULL: any writer refreshes, every member searches, and nobody else', async () => {
  const { ana, ben, dee, out, write, index, first } = await shop('FULL');
  const made = await index(ana.agent);
  write('tax.ts', 'export function addTax() {}');
  expect((await index(ben.agent)).index.id).toBe(made.index.id);
  expect(await first(dee, 'addTax')).toBe('tax.ts addTax');
  expect(await refusal(index(dee))).toMatchObject({ status: 403 });
  expect(await refusal(first(out))).toMatchObject({ status: 404 });
  expect((await out.call('code_search', { query: 'addTax' })).results).toEqual([]);

  write('draft.ts', 'export function myDraft() {}');
  await index(ana, { private: true });
  expect(await first(ana, 'myDraft')).toBe('draft.ts myDraft');
  expect(await first(ben, 'myDraft')).not.toBe('draft.ts myDraft');
});

story('ISOLATED: it is private until published, whatever the mode becomes', async () => {
  const { ana, ben, setMode, write, index, first, listed } = await shop('ISOLATED');
  const { memory_id: id } = (await index(ana)).index;
  expect(await first(ana)).toBe(FOUND);
  await setMode('FULL');
  expect((await index(ana)).index.visibility).toBe('private');
  expect([await first(ben), await listed(ben)]).toEqual([undefined, []]);

  await setMode('ISOLATED');
  await ana.call('publish', { id, wait_ms: 0 });
  expect(await first(ben)).toBe(FOUND);
  write('tax.ts', 'export function addTax() {}');
  expect((await index(ben)).index.visibility).toBe('private');
  expect(await listed(ana)).toMatchObject([{ files: 1 }]);
  expect((await index(ana)).index).toMatchObject({ visibility: 'shared', files: 2 });
});

story(
  "PROTECTED: one proposal admits it as it was, and only an approver's personal token refreshes it",
  async () => {
    const { pool, ana, ben, cy, write, index, first, listed } = await shop('PROTECTED');
    const { proposal_id: id, index: pending } = await index(ana.agent);
    expect([await first(ana), await first(cy), await listed(ben)]).toEqual([undefined, undefined, []]);
    expect((await cy.proposal(id)).changes[0].reason).toContain(
      (await index(cy, { dryRun: true })).fingerprint,
    );

    write('tax.ts', 'export function addTax() {}');
    expect(await index(ana)).toMatchObject({ status: 'waiting', proposal_id: id });
    const slip = {
      pool,
      repo: 'project',
      index: pending.id,
      files: [{ path: 'x', text: 'x', chunks: '1 1' }],
    };
    expect(await refusal(ana.call('code_update', slip))).toMatchObject({ status: 409 });
    expect(await refusal(ben.call('code_update', slip))).toMatchObject({ status: 409 });

    await cy.call('proposal_approve', { id });
    expect([await first(ben), (await listed(ben))[0].files]).toEqual([FOUND, 1]);
    expect(await refusal(index(ana))).toMatchObject({
      status: 403,
      hint: expect.stringMatching(/^Ask an approver/),
    });
    expect(await refusal(index(cy.agent))).toMatchObject({
      status: 403,
      hint: expect.stringMatching(/your personal token/),
    });
    expect(await refusal(ana.call('code_update', { ...slip, private: true }))).toMatchObject({ status: 409 });
    await index(cy);
    expect(await first(ben, 'addTax')).toBe('tax.ts addTax');
    expect((await cy.call('proposal_list', { pool })).proposals).toEqual([]);
  },
);

story('PROTECTED: a private index cannot change behind its publication', async () => {
  const { ana, ben, cy, write, index, listed } = await shop('PROTECTED');
  const { memory_id: id } = (await index(ana, { private: true })).index;
  const { proposal_id } = await ana.call('publish', { id, wait_ms: 0 });
  write('tax.ts', 'export function addTax() {}');
  expect(await index(ana, { private: true })).toMatchObject({ status: 'waiting' });

  await cy.call('proposal_approve', { id: proposal_id });
  await ana.call('fact_reactivate', { id, wait_ms: 0 });
  await index(ana, { private: true });
  expect(await listed(ben)).toMatchObject([{ files: 1 }]);
});

story('no memory but its own admits an index', async () => {
  const { pool, ana, ben, cy, setMode, index, first } = await shop('PROTECTED');
  const { proposal_id: id } = await index(ana);
  const { text, key, source } = (await ana.proposal(id)).changes[0].memory;
  const edit = await cy.call('proposal_edit', { id, text, wait_ms: 0 });
  await setMode('FULL');
  const forged = { pool, text, key, source, wait_ms: 0 };
  expect(await refusal(ana.call('remember', { ...forged, kind: 'repository' }))).toMatchObject({
    status: 400,
  });
  await ana.call('remember', forged);
  expect([edit.status, await first(ben)]).toEqual(['proposed', undefined]);

  const admission = await ana.memory((await index(ana)).index.memory_id);
  expect(await first(ben)).toBe(FOUND);
  await ben.call('fact_supersede', {
    id: admission.id,
    text: admission.text,
    source: { repo: 'other' },
    wait_ms: 0,
  });
  expect(await first(ben)).toBeUndefined();
});
