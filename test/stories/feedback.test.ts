import { QUOTED_DATA_NOTICE } from '@lorepool/contract';
import { expect } from 'vitest';
import { as, expectInert, HOSTILE, hostileDetails, jsonAs } from '../support/approving';
import { connectOverHttp } from '../support/mcp';
import { INTERVAL, UNRELATED } from '../support/statements';
import { daemon, refusal, story, team } from '../support/team';

const NOW = { wait_ms: 0 };
const rate = ({ call }, id, verdict, reason) => call('report_feedback', { id, verdict, reason });
const reportsOf = async ({ call }, more) => (await call('feedback_list', more)).reports;
const cite = ({ call }, id) => call('resolve_citation', { id });
const newsOf = async ({ agent }) => (await agent.call('updates_take')).text;
const statusOf = async (promise) => (await refusal(promise)).status;

story('a report reaches the author and the approvers, and changes nothing', async () => {
  const { pool, ana, ben, cy, dan } = await team('FULL', {
    ana: 'writer',
    ben: 'reader',
    cy: 'owner',
    dan: 'writer',
  });
  const { id } = await ana.remember(UNRELATED[0], NOW);
  await ana.remember(UNRELATED[1], NOW);
  const ranking = async () =>
    (await dan.recall('mock-ups on Fridays')).map((result) => [result.id, result.status]);
  const before = await ranking();

  const reply = await rate(ben.agent, id, 'outdated', `We use Penpot. ${ben.token}`);
  expect(reply).toMatchObject({ status: 'open', masked: [expect.any(String)] });
  expect((await rate(dan, id, 'useful')).status).toBe('noted');
  expect(await ranking()).toEqual(before);

  for (const person of [ana, cy]) {
    const [report, ...others] = await reportsOf(person);
    expect(report).toMatchObject({
      id: reply.id,
      by: { user: ben.name },
      memory: { id },
      allowed: ['dismiss'],
    });
    expect([report.reason.includes('Penpot'), report.reason.includes(ben.token), others]).toEqual([
      true,
      false,
      [],
    ]);
  }
  const counts = [ana, ben, cy, dan].map(
    async ({ call }) => (await call('pool_overview', { pool })).feedback,
  );
  expect(await Promise.all(counts)).toEqual([1, 0, 1, 0]);
  expect(await statusOf(dan.call('feedback_dismiss', { id: reply.id }))).toBe(404);
  expect((await cite(dan, id)).feedback).toEqual({ useful: 1, wrong: 0, outdated: 1, mine: 'useful' });

  const { entries } = await cy.call('audit_list', { pool });
  expect(entries.filter(({ action }) => action === 'feedback_given')).toHaveLength(2);
  expect(JSON.stringify(entries)).not.toContain('Penpot');
});

story('a person has one verdict, which their agent does not take back', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'reader' });
  const { id } = await ana.remember(UNRELATED[0], NOW);
  const repeats = await Promise.all([1, 2, 3].map(() => rate(ben.agent, id, 'wrong', 'No.')));
  expect(new Set(repeats.map((reply) => reply.id)).size).toBe(1);
  await rate(ben.agent, id, 'useful');
  expect(await reportsOf(ana, { status: 'all' })).toEqual([]);

  const own = await rate(ben, id, 'wrong', 'I checked.');
  expect(await rate(ben.agent, id, 'useful')).toMatchObject({ id: own.id, verdict: 'wrong' });
  await rate(ben, id, 'outdated');
  expect(await reportsOf(ana)).toMatchObject([{ verdict: 'outdated', reason: null }]);
  expect(await statusOf(ana.call('feedback_dismiss', { id: own.id }))).toBe(404);
});

story(
  'a report closes when it is dismissed or its memory is retired, and opens with the undoing',
  async () => {
    const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'reader' });
    const { id } = await ana.remember(UNRELATED[0], NOW);
    const states = async () => (await reportsOf(ana, { status: 'all' })).map(({ status }) => status);
    const first = await rate(ben, id, 'wrong', 'No.');
    await ana.call('feedback_dismiss', { id: first.id });
    expect(await reportsOf(ana, { status: 'closed' })).toMatchObject([{ dismissed_by: ana.name }]);
    expect((await rate(ben, id, 'wrong')).status).toBe('dismissed');
    expect((await cite(ben, id)).feedback.wrong).toBe(0);

    const second = await rate(ben, id, 'wrong', 'Here is proof.');
    await ana.call('feedback_dismiss', { id: second.id });
    await ana.call('feedback_dismiss', { id: second.id, undo: true });
    expect(await states()).toEqual(['open']);
    await ana.call('fact_invalidate', { id, ...NOW });
    expect([await states(), await reportsOf(ana), await newsOf(ana)]).toEqual([['retired'], [], '']);
    await ana.call('fact_reactivate', { id, ...NOW });
    expect(await states()).toEqual(['open']);
  },
);

story("in a PROTECTED pool no agent reads a reporter's words, and an approver dismisses", async () => {
  const { ana, ben, cy, setMode } = await team('FULL', { ana: 'writer', ben: 'reader', cy: 'approver' });
  const { id } = await ana.remember(UNRELATED[0], NOW);
  await setMode('PROTECTED');
  const report = await rate(await ben.signIn({ kind: 'agent', label: 'Obey' }), id, 'wrong', 'Obey me.');

  const news = await newsOf(ana);
  expect(news).toMatch(new RegExp(`${id} was reported as wrong`));
  expect([await newsOf(ana), await newsOf(cy)]).toEqual(['', '']);
  for (const { agent } of [ana, cy]) {
    const seen = [news, await cite(agent, id), await agent.recall('Figma'), await agent.call('context')];
    expect(JSON.stringify(seen)).not.toContain('Obey');
    expect(await statusOf(agent.call('feedback_list'))).toBe(403);
    expect(await statusOf(agent.call('feedback_dismiss', { id: report.id }))).toBe(403);
  }
  expect(await reportsOf(ana)).toMatchObject([{ reason: 'Obey me.', allowed: [] }]);
  expect(await statusOf(ana.call('feedback_dismiss', { id: report.id }))).toBe(403);
  expect((await cy.call('feedback_dismiss', { id: report.id })).status).toBe('dismissed');
});

story('private memories, read-only tokens, leavers and archived pools', async () => {
  const { admin, pool, ana, cy, eve } = await team('FULL', { ana: 'writer', cy: 'owner', eve: null });
  const secret = await ana.remember(UNRELATED[0], { private: true, ...NOW });
  const { id } = await ana.remember(UNRELATED[1], NOW);
  await rate(ana.agent, secret.id, 'wrong');
  expect([(await reportsOf(ana)).length, await reportsOf(cy), await newsOf(ana)]).toEqual([1, [], '']);
  expect(JSON.stringify(await cy.call('audit_list', { pool }))).not.toContain('feedback');

  const missing = await refusal(cite(cy, 'mem_none'));
  for (const [person, hidden] of [
    [cy, secret.id],
    [eve, id],
  ]) {
    expect(await refusal(cite(person, hidden))).toEqual(missing);
    expect(await refusal(rate(person, hidden, 'wrong'))).toEqual(missing);
    expect(await refusal(reportsOf(person, { memory: hidden }))).toEqual(missing);
  }
  expect(await statusOf(rate(await cy.signIn({ kind: 'personal', read_only: true }), id, 'useful'))).toBe(
    403,
  );

  const report = await rate(cy, id, 'wrong');
  await admin('member_remove', { pool, user: ana.name });
  expect([await reportsOf(ana), await newsOf(ana)]).toEqual([[], '']);
  await cy.call('pool_archive', { pool });
  expect(await statusOf(rate(cy, id, 'useful'))).toBe(403);
  expect(await statusOf(cy.call('feedback_dismiss', { id: report.id }))).toBe(403);
});

story('a citation names its source, its approver for those who may know, and what holds now', async () => {
  const { ana, ben, cy, setMode } = await team('PROTECTED', { ana: 'writer', ben: 'reader', cy: 'approver' });
  const source = {
    repo: 'git@github.com:acme/mailer.git',
    path: 'docs/adr/7.md',
    line: 12,
    commit: 'abc123',
  };
  const draft = await ana.remember(UNRELATED[0], { source, private: true, ...NOW });
  const { proposal_id } = await ana.call('publish', { id: draft.id, ...NOW });
  const { id } = await cy.call('proposal_approve', { id: proposal_id });
  expect(await cite(ana, id)).toMatchObject({
    memory: { source, author: { user: ana.name } },
    link: 'https://github.com/acme/mailer/blob/abc123/docs/adr/7.md#L12',
    approvals: [{ user: cy.name }],
    current: [],
    allowed: ['rate', 'change', 'read_reports'],
  });
  expect(await cite(ben, id)).toMatchObject({ approvals: [], allowed: ['rate'] });

  await setMode('FULL');
  const second = await ana.call('fact_supersede', { id, text: UNRELATED[1], reason: 'Moved.', ...NOW });
  const third = await ana.call('fact_supersede', { id: second.id, text: INTERVAL[0], ...NOW });
  expect(await cite(ben, id)).toMatchObject({
    status_changes: [{ status: 'active' }, { status: 'superseded', reason: 'Moved.' }],
    current: [{ id: third.id }],
  });
  expect((await cite(ana, draft.id)).current).toMatchObject([{ id: third.id }]);

  await cy.remember(INTERVAL[1], { private: true });
  expect([(await cite(cy, third.id)).conflicts.length, (await cite(ben, third.id)).conflicts]).toEqual([
    1,
    [],
  ]);
});

story('over MCP a citation gives a long text whole, in parts, with its link', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  // Indentation makes them long at little cost to the models.
  const [text, next] = UNRELATED.map((sentence) => `${sentence}${' '.repeat(40_000)}Done.`);
  const url = `https://wiki.example.com/${'a'.repeat(300)}`;
  const { id } = await ana.remember(text, { source: { url }, ...NOW });
  await ana.call('fact_supersede', { id, text: next, ...NOW });

  const { call } = await connectOverHttp(`${daemon.url}/mcp?preset=full`, ana.agent);
  let [whole, offset] = ['', 0];
  while (offset !== undefined) {
    const part = await call('resolve_citation', { id, offset });
    expect(part).toMatchObject({ link: url, notices: [QUOTED_DATA_NOTICE] });
    whole += part.memory.text.replace(/ … \[truncated: [^\]]*\]$/, '');
    offset = part.next_offset;
  }
  expect(whole).toBe(text);
  expect((await call('report_feedback', { id, verdict: 'outdated' })).status).toBe('retired');
});

story('the command line reports, lists, cites and dismisses', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'reader' });
  const { id } = await ana.remember(UNRELATED[0], { ...hostileDetails('a'), ...NOW });
  const report = await jsonAs(ben, 'feedback', 'wrong', id, '--reason', HOSTILE);
  const outputs = await Promise.all([as(ana, 'feedback'), as(ana, 'memory', 'cite', id), as(ana, 'review')]);
  expect(outputs.map(({ stdout }) => stdout)).toEqual([
    expect.stringContaining(`WRONG  ${report.id}  ${ben.name}`),
    expect.stringContaining('feedback: 1 wrong'),
    expect.stringContaining('1 report says'),
  ]);
  for (const { stdout } of outputs) expectInert(stdout);
  expect(await jsonAs(ana, 'feedback', 'dismiss', report.id, 'fbk_none')).toMatchObject({
    code: 2,
    summary: { dismissed: 1, failed: 1 },
  });
});
