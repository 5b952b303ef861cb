// The fixture's story: made-up people use every part of lorepool that stores something.
import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '@lorepool/client';
import { syncIndex } from '@lorepool/code';
import { BILLING } from '../support/code';
import { CACHE, CARDS, INTERVAL, UNRELATED } from '../support/statements';

const COMMIT = '0123456789abcdef0123456789abcdef01234567';
/** What an escape, a line reader or a cast could get wrong. */
export const AWKWARD =
  'Tabs\tand "quotes", a back\\slash, {braces}, NULL, $1,\r\nnaïve 日本語 🦦 and\u2028a separator.';

/** Returns each person's token, and the questions whose answers must outlive any upgrade. */
export async function fill({ url, adminToken }, scratch) {
  const tokens = { admin: adminToken };
  const as =
    (person) =>
    (name, input = {}) =>
      createClient(url, tokens[person])(name, input);
  const [admin, ana, ben, agent] = ['admin', 'ana', 'ben', 'agent'].map(as);
  const post = async (path, body, token) => {
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(!(body instanceof URLSearchParams) && { 'content-type': 'application/json' }),
    };
    const sent = body instanceof URLSearchParams ? body : JSON.stringify(body);
    const response = await fetch(url + path, { method: 'POST', headers, body: sent });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  };

  const modes = { team: 'FULL', architecture: 'PROTECTED', notes: 'ISOLATED', late: 'FULL' };
  for (const name of ['ana', 'ben', 'cem']) {
    await admin('user_create', { name });
    tokens[name] = (await admin('token_issue', { user: name, kind: 'personal' })).token;
  }
  for (const [pool, mode] of Object.entries(modes)) {
    await admin('pool_create', { name: pool, mode, owner: 'ben' });
    await admin('member_add', { pool, user: 'ana', role: 'writer' });
  }
  await admin('member_add', { pool: 'team', user: 'cem', role: 'reader' });
  tokens.agent = (await ana('token_issue', { kind: 'agent', label: 'editor', default_pool: 'team' })).token;
  const revoked = await ana('token_issue', { kind: 'agent', pools: ['team'], read_only: true });
  await ana('token_revoke', { id: revoked.id });
  tokens.revoked = revoked.token;

  const ids = await remember({ ana, ben, agent });
  await bringDocumentsAndCode(ana, scratch);
  await converse(agent);
  await connect({ admin, ben, post, url, tokens });
  const settled = async (call, pool) => {
    while (!(await call('freshness', { pool })).caught_up) await sleep(100);
  };
  for (const call of [ana, ben]) for (const pool of Object.keys(modes)) await settled(call, pool);

  // Nothing ever happens in this pool, so nothing is ever sent.
  await admin('pool_create', { name: 'quiet', mode: 'FULL' });
  await admin('webhook_set', { pool: 'quiet', url: 'https://hooks.invalid/lorepool' });
  return { tokens, questions: questionsAbout(ids) };
}

/** Committed, and still to be compared when the backup is taken. */
export async function leaveWork({ url }, tokens) {
  const items = [...UNRELATED, ...INTERVAL, ...CACHE, ...CARDS].map((text) => ({ text }));
  await createClient(url, tokens.ana)('remember_many', { pool: 'late', items });
}

async function remember({ ana, ben, agent }) {
  const say = (call, pool, text, more) => call('remember', { pool, text, wait_ms: 60_000, ...more });
  const clash = async ([first, second]) => {
    const { id } = await say(agent, 'team', first);
    return { kept: id, id: (await say(ben, 'team', second)).conflicts[0].id };
  };
  await say(ben, 'team', 'I keep my own notes on card numbers and the logs.', { private: true });
  await clash(CARDS);
  await ben('conflict_dismiss', { id: (await clash(CACHE)).id, reason: 'They are two services.' });
  const interval = await clash(INTERVAL);
  await ben('conflict_resolve', { id: interval.id, keep: interval.kept });

  const { id: keyed } = await say(agent, 'team', 'Releases ship on Tuesdays.', {
    kind: 'decision',
    title: 'Release day',
    key: 'release-day',
    tags: ['process', 'a, "b"'],
    scope: { service: 'shop' },
    as_of: '2026-03-01T09:30:00.123+01:00',
    source: { repo: 'example.com/acme/shop', path: 'docs/releases.md', line: 3 },
    paths: ['deploy/**'],
    idempotency_key: 'release-day',
  });
  await ana('fact_supersede', { id: keyed, text: 'Releases ship on Thursdays.', reason: 'Support asked.' });
  await say(ana, 'team', AWKWARD);
  const { id: useful } = await say(ana, 'team', 'The billing service calls the ledger service.');
  await agent('recall', { query: 'Which service calls the ledger?' });
  await ben('report_feedback', { id: useful, verdict: 'outdated', reason: 'It goes through the bus now.' });

  const propose = async (text) => ({ id: (await say(ana, 'architecture', text)).proposal_id });
  await ben('proposal_approve', {
    ...(await propose('Services talk through the event bus.')),
    reason: 'Agreed.',
  });
  await ben('proposal_reject', {
    ...(await propose('All tables live in one schema.')),
    reason: 'Too tight.',
  });
  await propose('Every service owns its database.');

  await say(ana, 'notes', 'The staging password is on my desk.');
  await ana('publish', { id: (await say(ana, 'notes', 'The flaky test needs a warm cache.')).id });
  return { keyed };
}

async function bringDocumentsAndCode(ana, scratch) {
  for (const pool of ['team', 'architecture']) {
    const { id } = await ana('import_start', { pool, source: 'example.com/acme/handbook' });
    const files = [{ path: 'style.md', state: 'read', hash: 'a'.repeat(64) }];
    const text = 'Branch names start with the ticket number.';
    const items = [
      { path: 'style.md', position: 0, line: 3, text, kind: 'rule', front_matter: '{"owner":"ana"}' },
    ];
    await ana('import_upload', { id, files });
    await ana('import_upload', { id, items });
    await ana('import_run', { id });
    await ana('import_get', { id, wait_ms: 60_000 });
  }
  const folder = join(scratch, 'shop');
  mkdirSync(folder);
  for (const source of [BILLING, BILLING.replace('capture', 'charge')]) {
    writeFileSync(join(folder, 'billing.js'), source);
    await syncIndex(
      ana,
      folder,
      { pool: 'team', repo: 'example.com/acme/shop', wait: true },
      () => undefined,
    );
  }
}

async function converse(agent) {
  const work_tree = 'b'.repeat(64);
  const statements = [
    { id: 'one', text: 'We retry uploads three times, as the CDN drops them.', kind: 'decision' },
  ];
  await agent('context', { conversation: 'monday', task: 'Log the failed payments' });
  await agent('capture', { conversation: 'monday', work_tree, statements });
  while ((await agent('draft_list', { pool: 'team' })).drafts.length === 0) await sleep(100);
  const to = new Date().toISOString();
  const commit = { commit: COMMIT, message: 'Retry uploads three times', author: 'Ana', authored_at: to };
  await agent('commit_record', {
    repo: 'example.com/acme/shop',
    commits: [{ ...commit, files: ['upload.ts'], marks: ['patch'], written: { to, work_tree } }],
  });
}

/** An invite that is used, a browser's sign-in, and an app with OAuth. */
async function connect({ admin, ben, post, url, tokens }) {
  const { code } = await admin('invite_create', { user: 'dee', pools: [{ pool: 'team', role: 'writer' }] });
  tokens.dee = `lore_${randomBytes(32).toString('base64url')}`;
  await post('/join', { code, token: tokens.dee, label: 'laptop' });
  await ben('login_link');

  const redirect_uri = 'https://app.invalid/callback';
  const app = { client_name: 'Chat', redirect_uris: [redirect_uri], token_endpoint_auth_method: 'none' };
  const { client_id } = await post('/oauth/register', app);
  // The pair from RFC 7636, appendix B.
  const code_verifier = 'dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk';
  const challenge = {
    code_challenge: 'E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM',
    code_challenge_method: 'S256',
  };
  const request = { client_id, redirect_uri, resource: `${url}/mcp` };
  const query = new URLSearchParams({ ...request, ...challenge, response_type: 'code', state: 'state' });
  const { redirect } = await post(`/oauth/consent?${query}`, { allow: true, pools: ['team'] }, tokens.cem);
  const granted = { grant_type: 'authorization_code', code: new URL(redirect).searchParams.get('code') };
  await post('/oauth/token', new URLSearchParams({ ...request, ...granted, code_verifier }));
}

/** None of their answers depends on the clock, on a model, or on the work that is left. */
function questionsAbout({ keyed }) {
  const team = { pool: 'team' };
  return [
    ...['ana', 'ben'].flatMap((person) =>
      ['team', 'architecture', 'notes'].map((pool) => [person, 'memory_list', { pool }]),
    ),
    ...['open', 'dismissed', 'resolved'].map((status) => ['ben', 'conflict_check', { ...team, status }]),
    ...['pending', 'approved', 'rejected'].map((status) => [
      'ben',
      'proposal_list',
      { pool: 'architecture', status },
    ]),
    ['cem', 'fact_history', { id: keyed }],
    ['ana', 'commit_get', { ...team, commit: COMMIT }],
    ['ana', 'code_manifest', { ...team, repo: 'example.com/acme/shop' }],
    ['ana', 'import_list', team],
    ['ana', 'token_list', {}],
    ['ben', 'feedback_list', team],
    ['ben', 'member_list', team],
    ['ben', 'audit_list', { pool: 'architecture' }],
    ['dee', 'whoami', {}],
    ['admin', 'user_list', {}],
    ['admin', 'webhook_get', { pool: 'quiet' }],
  ];
}
