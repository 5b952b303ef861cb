import { OPERATION_NAMES } from '@lorepool/contract';
import { expect } from 'vitest';
import { CALLERS, expectationsFor, MODES, TABLES } from '../support/grid-expectations';
import { clientOf, daemon, story, team, uniqueName } from '../support/team';

const TOKENS = {
  personal: { kind: 'personal' },
  agent: { kind: 'agent' },
  'read-only': { kind: 'personal', read_only: true },
};

// Single words, far enough apart to keep the judge out of all but the two conflicts.
const WORDS =
  'otter violin glacier invoice cactus helmet lantern pepper saddle compass tulip magnet harbour noodle quartz zipper sonnet gravel walrus anchor kettle meadow'.split(
    ' ',
  );

const RECORDED = { commit: 'a'.repeat(40), message: 'Retry', author: 'Ana', authored_at: '2026-03-01' };

/** A pool with something of every kind in it, of the caller's and of someone else's. */
async function stage(mode, caller, token) {
  const { admin, pool, setMode, other, me, spare } = await team('FULL', {
    other: 'owner',
    me: null,
    spare: 'reader',
  });
  const user = caller === 'admin' ? 'admin' : me.name;
  const issue = (options) => admin('token_issue', { user, ...options });
  const full = await issue(TOKENS.personal);
  const mine = clientOf(full.token);
  await admin('member_add', { pool, user, role: 'writer' });

  const words = [...WORDS];
  const text = () => words.pop();
  const write = (call, more) => call('remember', { pool, text: text(), wait_ms: 0, ...more });
  const it = { pool, text, other, spare, ownTokenId: full.id };
  for (const name of ['toSupersede', 'toInvalidate', 'retired']) it[name] = await write(other.call);
  await other.call('fact_invalidate', { id: it.retired.id });
  it.othersPrivate = await write(other.call, { private: true });
  it.own = await write(mine);
  for (const name of ['ownPrivate', 'toPublish']) it[name] = await write(mine, { private: true });
  const open = async (call, source, more) => (await call('import_start', { pool, source, ...more })).id;
  async function imported(call, source, more) {
    const id = await open(call, source, more);
    await call('import_upload', { id, files: [{ path: 'a.md', state: 'read', hash: 'h' }] });
    await call('import_upload', {
      id,
      items: [{ path: 'a.md', position: 0, line: 1, kind: 'note', text: text() }],
    });
    await call('import_run', { id });
    await expect.poll(async () => (await call('import_get', { id })).batch.status).toBe('stored');
    return id;
  }
  it.batch = await imported(other.call, 'shared');
  it.ownPrivateBatch = await imported(mine, 'private', { private: true });
  [it.ownOpenBatch, it.othersOpenBatch] = [await open(mine, 'own'), await open(other.call, 'others')];
  it.kept = await other.remember('Tests are fast.');
  await other.call('commit_record', { pool, repo: 'shop', commits: [RECORDED] });
  await other.call('report_feedback', { id: it.kept.id, verdict: 'wrong' });
  [it.report] = (await other.call('feedback_list', { pool })).reports;
  [it.conflict] = (await other.remember('Tests are not fast.')).conflicts;
  const settled = await other.remember('Builds are green.');
  [it.resolved] = (await other.remember('Builds are not green.')).conflicts;
  await other.call('conflict_resolve', { id: it.resolved.id, keep: settled.id });

  it.invite = await other.call('invite_create', { user: uniqueName('new') });

  await setMode('PROTECTED');
  for (const name of ['toApprove', 'toReject', 'toEdit']) it[name] = await write(other.call);
  it.ownProposal = await write(mine);
  await setMode(mode);
  if (['outsider', 'admin'].includes(caller)) await admin('member_remove', { pool, user });
  else await admin('member_add', { pool, user, role: caller });
  return { call: clientOf((await issue(TOKENS[token])).token), it };
}

/** In an order in which no step spoils a later one. */
function stepsOn({ pool, text, other, spare, ...it }) {
  const change = (id, more) => ({ id, wait_ms: 0, ...more });
  return {
    recall: { pool, query: 'tests' },
    freshness: { pool },
    graph_explore: { pool, name: 'tests' },
    code_search: { pool, query: 'tests' },
    code_list: { pool },
    commit_get: { pool, commit: RECORDED.commit },
    'resolve_citation:shared': { id: it.kept.id },
    'resolve_citation:others-private': { id: it.othersPrivate.id },
    feedback_list: { pool },
    'report_feedback:shared': { id: it.kept.id, verdict: 'useful' },
    'report_feedback:others-private': { id: it.othersPrivate.id, verdict: 'wrong' },
    'feedback_dismiss:others': { id: it.report.id },
    commit_check: { pool, commits: [] },
    commit_record: { pool, repo: 'shop', commits: [{ ...RECORDED, commit: 'b'.repeat(40) }] },
    code_manifest: { pool, repo: 'shop' },
    code_update: { pool, repo: 'shop', last: true },
    import_list: { pool },
    memory_export: { pool },
    import_start: { pool, source: 'new' },
    'import_get:shared': { id: it.batch },
    'import_get:others-open': { id: it.othersOpenBatch },
    'import_upload:others-open': { id: it.othersOpenBatch },
    'import_upload:own': { id: it.ownOpenBatch },
    'import_run:own': { id: it.ownOpenBatch, dry_run: true },
    'import_undo:others': { id: it.batch },
    'import_publish:own-private': { id: it.ownPrivateBatch },
    context: { pool },
    draft_list: { pool },
    updates_take: {},
    memory_list: { pool },
    'memory_get:shared': { id: it.kept.id },
    'memory_get:own-private': { id: it.ownPrivate.id },
    'memory_get:others-private': { id: it.othersPrivate.id },
    'fact_history:shared': { id: it.kept.id },
    'fact_history:others-private': { id: it.othersPrivate.id },
    'command_get:own': { id: it.own.command_id },
    'command_get:others': { id: it.kept.command_id },
    conflict_check: { pool },
    conflict_get: { id: it.conflict.id },
    plan_check: { pool, text: 'umbrella' },
    passage_check: { pool, passages: [{ text: 'umbrella' }] },
    proposal_queue: { pool },
    pool_overview: { pool },
    login_link: {},
    proposal_list: { pool },
    'proposal_get:own': { id: it.ownProposal.proposal_id },
    'proposal_get:others': { id: it.toApprove.proposal_id },
    whoami: {},
    pool_list: {},
    member_list: { pool },
    user_list: {},
    daemon_status: {},
    dead_letter_retry: {},
    token_list: {},
    audit_list: { pool },
    remember: { pool, text: text(), wait_ms: 0 },
    'remember:private': { pool, text: text(), private: true, wait_ms: 0 },
    capture: { pool, conversation: 'one', statements: [], reversed: ['gone'] },
    observe: { pool, text: 'We decided to use pnpm.' },
    remember_many: { pool, items: [{ text: text() }] },
    'publish:others-private': change(it.othersPrivate.id),
    'publish:own-private': change(it.toPublish.id),
    'fact_supersede:own-private': change(it.ownPrivate.id, { text: text() }),
    'fact_supersede:own': change(it.own.id, { text: text() }),
    'fact_supersede:others': change(it.toSupersede.id, { text: text() }),
    'fact_invalidate:others-private': change(it.othersPrivate.id),
    'fact_invalidate:others': change(it.toInvalidate.id),
    'fact_reactivate:others': change(it.retired.id),
    conflict_dismiss: { id: it.conflict.id, reason: 'No clash' },
    conflict_reopen: { id: it.conflict.id, reason: 'A clash' },
    'conflict_resolve:others': change(it.conflict.id, { keep: it.kept.id }),
    'conflict_undo:others': change(it.resolved.id),
    'proposal_edit:others': change(it.toEdit.proposal_id, { text: text() }),
    'proposal_withdraw:others': { id: it.toApprove.proposal_id },
    'proposal_approve:own': { id: it.ownProposal.proposal_id },
    'proposal_approve:others': { id: it.toApprove.proposal_id },
    'proposal_reject:others': { id: it.toReject.proposal_id },
    'proposal_withdraw:own': { id: it.ownProposal.proposal_id },
    webhook_set: { pool, url: `${daemon.url}/unused`, events: ['conflict'], min_severity: 'critical' },
    webhook_get: { pool },
    webhook_remove: { pool },
    invite_create: { user: uniqueName('new'), pools: [{ pool }] },
    invite_list: {},
    invite_revoke: { id: it.invite.id },
    machine_add: {},
    'memory_erase:own-private': { id: it.ownPrivate.id, dry_run: true },
    'memory_erase:others-private': { id: it.othersPrivate.id },
    'memory_erase:own': { id: it.own.id, dry_run: true },
    'memory_erase:others': { id: it.kept.id, dry_run: true },
    'memory_erase:own-proposal': { id: it.ownProposal.proposal_id, dry_run: true },
    'memory_erase:others-proposal': { id: it.toReject.proposal_id, dry_run: true },
    pool_create: { name: uniqueName('pool'), mode: 'FULL', owner: other.name },
    pool_update: { pool, required_approvals: 2 },
    member_add: { pool, user: spare.name, role: 'owner' },
    member_remove: { pool, user: spare.name },
    pool_archive: { pool },
    user_create: { name: uniqueName('new') },
    user_disable: { name: spare.name },
    user_enable: { name: spare.name },
    user_promote: { name: spare.name },
    user_demote: { name: spare.name },
    user_offboard: { name: spare.name, dry_run: true },
    user_erase: { name: spare.name, dry_run: true },
    'token_issue:own': { kind: 'agent' },
    'token_issue:others': { user: spare.name, kind: 'agent' },
    'token_revoke:own': { id: it.ownTokenId },
    'token_revoke:others': { id: spare.tokenId },
  };
}

function letterOf(name, reply) {
  if (
    !/^(remember|observe|publish|fact_(?!history)|conflict_resolve|conflict_undo|proposal_edit|code_update)/.test(
      name,
    )
  )
    return 'y';
  const { status, visibility } = reply.results?.[0] ?? reply;
  return (
    { 'stored shared': 'S', 'stored private': 'V' }[`${status} ${visibility}`] ??
    (status === 'proposed' ? 'P' : status)
  );
}

story('the grid has every operation', () => {
  const steps = Object.keys(expectationsFor('FULL', 'owner', 'personal'));
  expect(new Set(steps.map((step) => step.split(':')[0]))).toEqual(new Set(OPERATION_NAMES));
});

const GRID = MODES.flatMap((mode) =>
  CALLERS.flatMap((caller) => Object.keys(TABLES).map((token) => [mode, caller, token])),
);

story.for(GRID)('%s pool, %s, %s token', async ([mode, caller, token]) => {
  const { call, it } = await stage(mode, caller, token);
  const actual = {};
  for (const [step, input] of Object.entries(stepsOn(it))) {
    const [name] = step.split(':');
    actual[step] = await call(name, input).then(
      (reply) => letterOf(name, reply),
      (error) => ({ 403: '-', 404: '?' })[error.httpStatus] ?? error.message,
    );
  }
  expect(actual).toEqual(expectationsFor(mode, caller, token));
});
