import { expect } from 'vitest';
import { UNRELATED } from '../support/statements';
import { clientOf, expiringSoon, refusal, story, team, uniqueName } from '../support/team';

const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();

async function withSecondPool() {
  const people = await team('FULL', { ana: 'owner', ben: 'writer' });
  const other = uniqueName('other');
  await people.admin('pool_create', { name: other, mode: 'FULL', owner: people.ana.name });
  return { ...people, other };
}

story(
  'a token stops working when it is revoked, when it expires, and while its person is disabled',
  async () => {
    const { admin, ana } = await team('FULL', { ana: 'writer' });
    await ana.call('token_revoke', { id: ana.agent.tokenId });
    expect(await refusal(ana.agent.call('whoami'))).toMatchObject({ status: 401 });

    const brief = await expiringSoon((expires_at) => ana.signIn({ kind: 'agent', expires_at }));
    await expect.poll(() => brief.call('whoami').catch((error) => error.message)).toMatch(/expired/);

    await admin('user_disable', { name: ana.name });
    expect(await refusal(ana.call('whoami'))).toMatchObject({ status: 401 });
    await admin('user_enable', { name: ana.name });
    expect((await ana.call('whoami')).user).toBe(ana.name);
  },
);

story('a narrowed token reaches only its pools, and issues nothing wider', async () => {
  const { pool, other, ana } = await withSecondPool();
  const hidden = await ana.remember(UNRELATED[0], { pool: other });
  const expires_at = inHours(1);
  const narrow = await ana.signIn({ kind: 'personal', pools: [pool], expires_at });

  expect((await narrow.call('recall', { query: UNRELATED[0] })).results).toEqual([]);
  expect(await refusal(narrow.memory(hidden.id))).toMatchObject({ status: 404 });
  expect(await narrow.call('token_issue', { kind: 'agent' })).toMatchObject({ pools: [pool], expires_at });
  expect(await refusal(narrow.call('token_issue', { kind: 'agent', pools: [other] }))).toMatchObject({
    status: 404,
  });
  expect(await refusal(narrow.call('token_issue', { kind: 'agent', expires_at: inHours(2) }))).toMatchObject({
    status: 403,
  });
});

story("a narrowed token of the admin's has none of the admin's powers", async () => {
  const { admin, pool } = await team('FULL', {});
  const narrow = clientOf((await admin('token_issue', { kind: 'personal', pools: [pool] })).token);
  expect(await refusal(narrow('user_create', { name: uniqueName('x') }))).toMatchObject({ status: 403 });
  expect(await refusal(narrow('member_add', { pool, user: 'admin', role: 'owner' }))).toMatchObject({
    status: 404,
  });
});

story('pool may be left out where the token has only one, or a default', async () => {
  const { pool, other, ana, ben } = await withSecondPool();
  const poolOf = async (person, text) =>
    (await person.memory((await person.call('remember', { text })).id)).pool;
  expect(await poolOf(ben, UNRELATED[0])).toBe(pool);
  expect(await poolOf(await ana.signIn({ kind: 'agent', default_pool: other }), UNRELATED[1])).toBe(other);

  const ambiguous = await refusal(ana.call('remember', { text: UNRELATED[2] }));
  expect(ambiguous).toMatchObject({ status: 400, code: 'pool_required' });
  expect(ambiguous.hint).toContain(other);
});

story('a person sees each token that the admin issued for them, and never its secret again', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const { tokens } = await ana.call('token_list');
  expect(tokens).toMatchObject([
    { id: ana.tokenId, issued_by: 'admin' },
    { id: ana.agent.tokenId, issued_by: 'admin' },
  ]);
  expect(JSON.stringify(tokens)).not.toContain(ana.token);
  expect((await ana.call('audit_list')).entries).toContainEqual(
    expect.objectContaining({
      action: 'token_issued',
      target_id: ana.tokenId,
      actor: { user: 'admin', token_label: null },
    }),
  );
});

story('the audit trail holds no text, and shows each reader only their part', async () => {
  const { admin, pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'owner' });
  const [shared, hidden] = [
    await ana.remember(UNRELATED[0]),
    await ana.remember(UNRELATED[1], { private: true }),
  ];
  const memoriesIn = async (call) => {
    const { entries } = await call('audit_list', { pool });
    expect(JSON.stringify(entries)).not.toMatch(/Figma|Fridays/);
    return entries.filter(({ action }) => action === 'memory_activated').map(({ target_id }) => target_id);
  };
  expect(await memoriesIn(ana.call)).toEqual([hidden.id, shared.id]);
  expect(await memoriesIn(ben.call)).toEqual([shared.id]);
  expect(await memoriesIn(admin)).toEqual([]);
});

story('names are unique whatever their case, and a pool keeps an owner', async () => {
  const { admin, pool, ana } = await team('FULL', { ana: 'owner' });
  expect(await refusal(admin('user_create', { name: ana.name.toUpperCase() }))).toMatchObject({
    status: 409,
  });
  expect(await refusal(admin('pool_create', { name: pool.toUpperCase(), mode: 'FULL' }))).toMatchObject({
    status: 409,
  });
  expect(await refusal(ana.call('member_add', { pool, user: ana.name, role: 'reader' }))).toMatchObject({
    code: 'last_owner',
  });
  expect((await ana.call('member_list', { pool: pool.toUpperCase() })).members).toMatchObject([
    { role: 'owner' },
  ]);
});

story('someone who leaves a pool loses all of it, and their private notes stay private', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'owner' });
  await ana.remember(UNRELATED[0]);
  const hidden = await ana.remember(UNRELATED[1], { private: true });
  await ben.call('member_remove', { pool, user: ana.name });
  expect(await refusal(ana.memory(hidden.id))).toMatchObject({ status: 404 });
  expect(await ben.texts({ status: 'all' })).toEqual([UNRELATED[0]]);
});

story(
  'names that only some rules of letter case make equal never get one person the token of another',
  async () => {
    const { admin } = await team('FULL', {});
    const prefix = uniqueName('x');
    await admin('user_create', { name: `${prefix}-οδυς` });
    await admin('user_create', { name: `${prefix}-οδυσ` });
    const call = clientOf((await admin('token_issue', { user: `${prefix}-οδυς`, kind: 'personal' })).token);
    expect(await refusal(call('token_issue', { user: `${prefix}-ΟΔΥΣ`, kind: 'personal' }))).toMatchObject({
      status: 403,
    });
  },
);
