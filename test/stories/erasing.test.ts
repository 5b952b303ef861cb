// What people see of an erasure. test/system/erasure.test.ts searches the database.
import { expect } from 'vitest';
import { importFiles, settled } from '../support/batches';
import { lorepool } from '../support/daemon';
import { connectOverHttp } from '../support/mcp';
import { CARDS, INTERVAL, UNRELATED } from '../support/statements';
import { clientOf, daemon, refusal, story, team } from '../support/team';
import { inTerminal } from '../support/terminal';

const erase = ({ call }, { id }, more) => call('memory_erase', { id, ...more });
const supersede = ({ call }, { id }, text, more) => call('fact_supersede', { id, text, wait_ms: 0, ...more });
const historyOf = async ({ call }, { id }) => (await call('fact_history', { id })).chain;

story('a dry run counts what then goes, and the rest of the pool works on', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'owner', ben: 'writer' });
  const stays = await ben.remember(INTERVAL[0]);
  const goes = await ben.remember(INTERVAL[1], { key: 'poll' });
  await ana.call('report_feedback', { id: goes.id, verdict: 'wrong' });

  const preview = await erase(ana, goes, { dry_run: true });
  expect(preview).toMatchObject({
    dry_run: true,
    ids: [goes.id],
    counts: { memories: 1, conflicts: 1, feedback: 1 },
  });
  expect(await ana.conflicts()).toHaveLength(1);
  expect(await erase(ana, goes)).toEqual({ ...preview, dry_run: false });
  expect(preview.may_remain.join(' ')).toMatch(/Backups.*WAL/);

  for (const name of ['memory_get', 'fact_history', 'resolve_citation', 'fact_reactivate', 'memory_erase'])
    expect(await refusal(ana.call(name, { id: goes.id }))).toMatchObject({ status: 404 });
  expect(await ana.texts({ status: 'all' })).toEqual([INTERVAL[0]]);
  expect(await ana.recall(INTERVAL[1])).toMatchObject([{ id: stays.id, disputed_by: [] }]);
  expect(await ana.call('pool_overview', { pool })).toMatchObject({
    memories: 1,
    conflicts: { total: 0 },
    feedback: 0,
  });
  expect((await ana.call('memory_export', { pool, history: true })).memories).toMatchObject([
    { id: stays.id },
  ]);
  expect(await ben.call('command_get', { id: goes.command_id })).toMatchObject({
    conflicts: [],
    checked: true,
  });
  expect((await ana.call('audit_list', { pool })).entries[0]).toMatchObject({
    action: 'memory_erased',
    target_id: goes.id,
    actor: { user: ana.name },
  });
  // Someone who writes it again means it.
  expect(await ben.remember(INTERVAL[1], { key: 'poll' })).toMatchObject({
    status: 'stored',
    conflicts: [{}],
  });
});

story('earlier versions go unless they are to be kept, and later ones stay', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const versions = [await ana.remember(UNRELATED[0])];
  for (const text of UNRELATED.slice(1, 4))
    versions.push(await supersede(ana, versions.at(-1), text, { reason: text }));
  const [first, second, third, fourth] = versions;

  expect((await erase(ana, second, { keep_history: true })).kept).toEqual([
    { id: first.id, relation: 'earlier_version' },
    { id: third.id, relation: 'later_version' },
    { id: fourth.id, relation: 'later_version' },
  ]);
  const chain = await historyOf(ana, fourth);
  expect(chain.map(({ id }) => id)).toEqual([first.id, third.id, fourth.id]);
  expect(JSON.stringify(chain)).not.toContain(UNRELATED[1]);

  expect((await erase(ana, third)).ids).toEqual([first.id, third.id]);
  expect(await historyOf(ana, fourth)).toMatchObject([{ id: fourth.id, status: 'active', supersedes: [] }]);
});

story(
  "a writer takes nothing of another's with their own, and a resolution can still be undone",
  async () => {
    const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
    const sides = [await ben.remember(CARDS[0]), await ben.remember(CARDS[1])];
    const [{ id }] = sides[1].conflicts;
    const resolution = await ana.call('conflict_resolve', { id, text: UNRELATED[0] });
    expect(await erase(ana, resolution)).toMatchObject({
      ids: [resolution.id],
      kept: sides.map((side) => ({ id: side.id, relation: 'earlier_version' })),
    });
    await ana.call('conflict_undo', { id });
    expect(await ana.conflicts()).toMatchObject([{ id }]);
  },
);

story(
  "nobody erases or learns of another's private memories, and a private one takes nothing shared",
  async () => {
    const { ana, ben } = await team('FULL', { ana: 'owner', ben: 'writer' });
    const original = await ben.remember(INTERVAL[0], { private: true });
    const published = await ben.call('publish', { id: original.id });
    await ben.remember(INTERVAL[1], { private: true });
    expect(await ben.conflicts()).toHaveLength(1);

    expect(await erase(ben, published, { dry_run: true })).toMatchObject({
      ids: [original.id, published.id],
      counts: { conflicts: 1 },
    });
    expect(await erase(ben, original, { dry_run: true })).toMatchObject({
      ids: [original.id],
      kept: [{ id: published.id, relation: 'copy' }],
    });
    expect(await erase(ana, published)).toMatchObject({
      ids: [published.id],
      kept: [],
      counts: { conflicts: 0 },
    });
    expect(await ben.memory(original.id)).toMatchObject({ text: INTERVAL[0], published_as: null });
    expect(await ben.conflicts()).toEqual([]);
  },
);

story('a proposal loses the text and goes stale, and one that was rejected can be erased', async () => {
  const { pool, ana, ben } = await team('PROTECTED', { ana: 'owner', ben: 'writer' });
  const first = await ben.remember(UNRELATED[0]);
  const memory = await ana.call('proposal_approve', { id: first.proposal_id, reason: UNRELATED[0] });
  const edit = await supersede(ben, memory, `${UNRELATED[0]} Still.`);
  const rejected = await ben.remember(UNRELATED[1]);
  await ana.call('proposal_reject', { id: rejected.proposal_id, reason: UNRELATED[1] });

  expect(await refusal(erase(ben, memory))).toMatchObject({ status: 403 });
  expect(await refusal(erase(ben, { id: first.proposal_id }))).toMatchObject({ code: 'proposal_closed' });
  expect((await erase(ana, memory)).counts).toMatchObject({ memories: 1, proposals: 2 });
  expect((await erase(ben, { id: rejected.proposal_id })).ids).toEqual([rejected.proposal_id]);

  expect(await ana.call('proposal_approve', { id: edit.proposal_id })).toMatchObject({ status: 'stale' });
  const proposals = await Promise.all([first, edit, rejected].map(({ proposal_id: id }) => ana.proposal(id)));
  expect(proposals.map(({ status, changes }) => [status, changes[0].memory.text])).toEqual([
    ['approved', '[erased]'],
    ['stale', '[erased]'],
    ['rejected', '[erased]'],
  ]);
  expect(JSON.stringify(proposals)).not.toMatch(/Figma|Fridays/);
  expect((await ana.call('proposal_queue', { pool })).proposals).toEqual([]);
});

story("an owner's private note takes no proposal of another's with it", async () => {
  const { ana, ben } = await team('PROTECTED', { ana: 'owner', ben: 'writer' });
  const { proposal_id: id } = await ben.remember(UNRELATED[0], { wait_ms: 0 });
  await erase(ana, await ana.remember(UNRELATED[0], { private: true, wait_ms: 0 }));
  expect(await ben.proposal(id)).toMatchObject({
    status: 'pending',
    changes: [{ memory: { text: UNRELATED[0] } }],
  });
});

story('an import, a commit and a hook do not bring it back, and its batch can still be undone', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'owner', ben: 'writer' });
  const commit = { commit: 'a'.repeat(40), message: UNRELATED[3], author: 'Ana', authored_at: '2026-03-01' };
  const record = ({ call }, more) =>
    call('commit_record', { pool, repo: 'shop', commits: [{ ...commit, ...more }] });
  const observe = (conversation) =>
    ana.call('observe', { pool, conversation, text: 'We decided to use pnpm.' });
  const first = await importFiles(ana, pool, { 'a.md': UNRELATED.slice(0, 2) });
  await record(ana);
  await observe('one');
  const { memories } = await ana.call('memory_list', { pool });
  expect(memories).toHaveLength(4);
  for (const memory of memories) if (memory.text !== UNRELATED[1]) await erase(ana, memory);

  const second = await importFiles(ben, pool, { 'a.md': UNRELATED.slice(0, 3) });
  expect(second.counts).toMatchObject({ added: 1, kept_retired: 1, retired: 0 });
  await record(ana);
  await record(ben, { commit: 'b'.repeat(40) });
  await observe('one');
  await observe('resumed');
  expect(await ana.texts()).toEqual([UNRELATED[1], UNRELATED[2]].sort());

  for (const { id } of [second, first])
    expect((await settled(ana, await ana.call('import_undo', { id }))).status).toBe('stored');
  expect(await ana.texts()).toEqual([]);
});

story.each(['ana', 'ben'])(
  'what ana erased in private does not show in a shared import by %s',
  async (who) => {
    const { pool, ...people } = await team('FULL', { ana: 'writer', ben: 'writer' });
    await erase(people.ana, await people.ana.remember(UNRELATED[0], { private: true }));
    const { counts } = await importFiles(people[who], pool, { 'a.md': [UNRELATED[0]] });
    expect(counts).toMatchObject({ added: 1, kept_retired: 0 });
  },
);

story(
  "a person's shared memories go only when asked for, and a namesake gets nothing of theirs",
  async () => {
    const { admin, pool, ana, ben } = await team('FULL', { ana: 'owner', ben: 'writer' });
    const decision = await ben.agent.remember(UNRELATED[0]);
    const note = await ben.remember(UNRELATED[1], { private: true });

    const preview = await admin('user_erase', { name: ben.name, dry_run: true });
    expect(preview.counts.memories).toBe(1);
    expect(JSON.stringify(preview)).not.toContain(note.id);
    expect((await ben.call('audit_list')).entries[0]).toMatchObject({ action: 'user_erase_previewed' });

    const { user, counts } = await admin('user_erase', { name: ben.name });
    expect(counts).toEqual(preview.counts);
    expect((await ana.memory(decision.id)).author).toEqual({ user: user.name, token_label: null });
    expect(await refusal(ben.call('whoami'))).toMatchObject({ status: 401 });
    expect(await refusal(admin('user_enable', { name: user.name }))).toMatchObject({ status: 409 });

    await admin('user_create', { name: ben.name });
    await admin('member_add', { pool, user: ben.name, role: 'writer' });
    const namesake = clientOf((await admin('token_issue', { user: ben.name, kind: 'personal' })).token);
    expect((await namesake('memory_list', { pool, status: 'all' })).memories).toMatchObject([
      { id: decision.id },
    ]);

    expect((await admin('user_erase', { name: user.name, shared: true })).counts.memories).toBe(1);
    expect(await ana.texts({ status: 'all' })).toEqual([]);
  },
);

story('no MCP tool erases, and the command asks first at a terminal', async () => {
  const { ana } = await team('FULL', { ana: 'owner' });
  const { tools } = await connectOverHttp(`${daemon.url}/mcp?preset=full`, ana);
  expect(tools.map(({ name }) => name).join()).not.toMatch(/erase|offboard|promote|demote/);

  const { id } = await ana.remember(UNRELATED[0]);
  const env = { LOREPOOL_URL: daemon.url, LOREPOOL_TOKEN: ana.token };
  const terminal = inTerminal(['memory', 'erase', id], { env });
  await terminal.waitFor(/Would erase 1 memory[^]*Erase\? \[y\/N\]/);
  terminal.press('\r');
  expect(await terminal.ended).toMatchObject({
    code: 2,
    screen: expect.stringContaining('Nothing was erased.'),
  });
  expect(await ana.texts()).toHaveLength(1);

  const { code, stdout } = await lorepool(['memory', 'erase', id], { env }).ended;
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^Erased 1 memory[^]*may still hold[^]*Backups/)]);
  expect(await ana.texts()).toEqual([]);
});
