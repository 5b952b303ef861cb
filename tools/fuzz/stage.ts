// A daemon with something of every kind in it, so that generated calls get past the 404s.
import { createClient, type Client } from '@lorepool/client';
import { MODES, type OperationName, type TokenKind } from '@lorepool/contract';

/** Real values by a field's name, or by `operation.field` where that is the more exact. */
export type RealValues = Record<string, string[]>;

export interface Stage {
  tokenFor: (name: OperationName) => string;
  /** For a field at any depth. Empty if any text will do. */
  valuesFor: (name: OperationName, field: string) => string[];
  /** Throws if a call has locked the caller out, after which the rest showed nothing. */
  requireIntact: () => Promise<void>;
}

/** These would spoil the rest of a run, so they get a pool, people and tokens of their own to work on. */
const SPOILING = /^(?:pool_(?:update|archive)|member_|user_|webhook_|token_revoke)/;

const SUBJECTS = ['mailer', 'search service', 'billing job', 'crawler'];
const COMMIT = 'a'.repeat(40);
const CODE = { path: 'src/pay.ts', text: 'export function pay() {\n  return 1;\n}\n', chunks: '1 3 pay' };

/** The caller is the admin, who owns a pool of each mode, through a token of this kind. */
export async function setStage(url: string, adminToken: string, kind: TokenKind): Promise<Stage> {
  const admin = createClient(url, adminToken);
  const named = (name: string): string => `${kind}-${name.toLowerCase()}`;
  const [pools, sparePool, author] = [MODES.map(named), named('spare'), named('author')];
  const spares = ['a', 'b', 'c', 'd'].map((letter) => named(`spare-${letter}`));
  const doomed = named('doomed');

  const real: RealValues = {};
  const note = (field: string, ...values: (string | undefined)[]): void =>
    void (real[field] ??= []).push(...values.filter((value) => value !== undefined));

  for (const name of [author, doomed, ...spares]) await admin('user_create', { name });
  for (const name of [...pools, sparePool]) await admin('pool_create', { name, mode: 'FULL' });
  for (const pool of pools) await admin('member_add', { pool, user: author, role: 'writer' });
  for (const user of spares) {
    await admin('member_add', { pool: sparePool, user, role: 'writer' });
    note('token', (await admin('token_issue', { user, kind })).id);
    note('invite', (await admin('invite_create', { user: `${user}-new`, pools: [{ pool: sparePool }] })).id);
  }
  const other = createClient(url, (await admin('token_issue', { user: author, kind: 'personal' })).token);
  for (const mode of MODES) await fill(admin, other, named(mode), mode, note);

  const issue = async (pool?: string): Promise<string> =>
    (await admin('token_issue', { kind, default_pool: pool })).token;
  const [token, spareToken] = [await issue(pools[0]), await issue(sparePool)];
  const shared = realValuesOf(real, pools, author);
  const spare: RealValues = {
    pool: [sparePool],
    user: spares,
    owner: spares,
    name: spares,
    id: real.token ?? [],
  };
  return {
    tokenFor: (name) => (SPOILING.test(name) ? spareToken : token),
    valuesFor(name, field): string[] {
      if (name === 'user_create' || `${name}.${field}` === 'pool_update.name') return [];
      // An erased person is no use to the other operations.
      if (`${name}.${field}` === 'user_erase.name') return [doomed];
      if (SPOILING.test(name)) return spare[field] ?? [];
      const noun = name.split('_')[0] ?? '';
      return shared[`${name}.${field}`] ?? shared[`${noun}.${field}`] ?? shared[field] ?? [];
    },
    async requireIntact(): Promise<void> {
      for (const pool of pools) await createClient(url, token)('freshness', { pool });
      await createClient(url, spareToken)('whoami', {});
    },
  };
}

function realValuesOf(ids: RealValues, pools: string[], author: string): RealValues {
  const of = (kind: string): string[] => ids[kind] ?? [];
  const same = (fields: string[], values: string[]): RealValues =>
    Object.fromEntries(fields.map((field) => [field, values]));
  return {
    ...same(['pool', 'pools', 'also', 'default_pool'], pools),
    ...same(['user', 'owner', 'author'], [author]),
    ...same(['id', 'memory', 'keep', 'expected_id', 'also_retire', 'supersede', 'a', 'b'], of('memory')),
    ...same(['commit', 'commits', 'base', 'amends', 'follows'], [COMMIT, 'b'.repeat(40), 'c'.repeat(64)]),
    ...same(['chunks', 'definitions'], ['1 1', CODE.chunks, '1 999999999 pay']),
    ...same(['import_upload.id', 'import_run.id'], of('openBatch')),
    'import.id': of('batch'),
    'publish.id': of('private'),
    'proposal.id': of('proposal'),
    'conflict.id': of('conflict'),
    'command.id': of('command'),
    'feedback.id': of('report'),
    'invite.id': of('invite'),
    'invite_create.user': [],
    'graph.name': SUBJECTS,
    cursor: of('cursor'),
    index: of('index'),
    repo: ['shop'],
    'code_update.repo': [],
    'import_upload.path': ['a.md'],
    path: [CODE.path, 'a.md'],
    front_matter: ['{"status":"accepted"}', `{"a":${'['.repeat(1500)}${']'.repeat(1500)}}`],
  };
}

async function fill(
  admin: Client,
  other: Client,
  pool: string,
  mode: (typeof MODES)[number],
  note: (kind: string, ...ids: (string | undefined)[]) => void,
): Promise<void> {
  for (const subject of SUBJECTS) {
    for (const [call, verb] of [
      [admin, 'caches'],
      [other, 'does not cache'],
    ] as const) {
      const { id, command_id, conflicts } = await call('remember', {
        pool,
        text: `The ${subject} ${verb} its results.`,
        wait_ms: 60_000,
      });
      note('memory', id);
      note('conflict', ...conflicts.map((conflict) => conflict.id));
      if (call === admin && id !== undefined) {
        note('command', command_id);
        note('report', (await other('report_feedback', { id, verdict: 'wrong' })).id);
      }
    }
    note(
      'private',
      (await admin('remember', { pool, text: `Ask about the ${subject}.`, private: true, wait_ms: 0 })).id,
    );
    note('openBatch', await openBatch(admin, pool, `${subject} drafts`, false));
  }
  for (const isPrivate of [false, true]) {
    const id = await openBatch(admin, pool, 'handbook', isPrivate);
    let { batch } = await admin('import_run', { id });
    while (batch.status === 'running') ({ batch } = await admin('import_get', { id, wait_ms: 10_000 }));
    note('batch', id);
  }
  const commits = [{ commit: COMMIT, message: 'Retry a payment', author: 'Ana', authored_at: '2026-03-01' }];
  await admin('commit_record', { pool, repo: 'shop', commits });
  note('index', (await admin('code_update', { pool, repo: 'shop', files: [CODE], last: true })).index);
  for (const list of ['memory_list', 'conflict_check'] as const)
    note('cursor', (await admin(list, { pool, limit: 1 })).next_cursor ?? undefined);

  await admin('pool_update', { pool, mode });
  for (const subject of mode === 'PROTECTED' ? SUBJECTS : []) {
    for (const [call, verb] of [
      [admin, 'has a runbook'],
      [other, 'needs an owner'],
    ] as const)
      note(
        'proposal',
        (await call('remember', { pool, text: `The ${subject} ${verb}.`, wait_ms: 0 })).proposal_id,
      );
  }
}

async function openBatch(call: Client, pool: string, source: string, isPrivate: boolean): Promise<string> {
  const { id } = await call('import_start', { pool, source, private: isPrivate });
  const text = `The ${source} are ${isPrivate ? 'long' : 'in English'}.`;
  await call('import_upload', {
    id,
    files: [{ path: 'a.md', state: 'read', hash: 'h' }],
    items: [{ path: 'a.md', position: 0, line: 1, kind: 'note', text }],
  });
  return id;
}
