// The gateway runs alone at first, so that things can change between a command's acceptance and its commit.
import { rmSync } from 'node:fs';
import { openPostgres } from '@lorepool/store';
import { connect } from '@nats-io/transport-node';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { deleteAbandonedIndexes } from '../../libs/operations/src/code/background';
import { acceptedIn, unansweredIn } from '../support/commands';
import { addressOf, lorepool, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { createDatabase, query } from '../support/servers';
import { UNRELATED } from '../support/statements';
import { servers, withServers } from '../support/stores';
import { team } from '../support/team';

const data = temporaryFolder();
const [running, onTheBus] = [[], []];
let databaseUrl, gateway, nats;

async function start(only) {
  const copy = await startDaemon(data, [
    '--database-url',
    databaseUrl,
    '--nats-url',
    servers.natsUrl,
    '--only',
    only,
  ]);
  running.push(copy);
  return copy;
}
const teamOf = (mode, roles = { ana: 'writer' }) => team(mode, roles, {}, addressOf(gateway));
const unanswered = () => unansweredIn(databaseUrl);
const accepted = async (send) => (await acceptedIn(databaseUrl, send)).outcome;

async function letServicesWork() {
  const services = await start('pools,approvals');
  await expect.poll(unanswered).toEqual([]);
  await services.stop();
}

beforeAll(async () => {
  if (servers === undefined) return;
  databaseUrl = await createDatabase(servers.postgresUrl);
  gateway = await start('gateway');
  const [{ id }] = await query(databaseUrl, 'select id from deployment');
  nats = await connect({ servers: servers.natsUrl });
  nats.subscribe(`lorepool.${id}.>`, { callback: (_error, message) => onTheBus.push(message.string()) });
});

afterAll(async () => {
  await Promise.all([nats?.close(), ...running.map((copy) => copy.stop())]);
  rmSync(data, { recursive: true });
});

withServers('if the mode changes before the commit, the stricter outcome wins', async () => {
  const moves = {
    'FULL PROTECTED': 'proposed',
    'FULL ISOLATED': 'private',
    'PROTECTED FULL': 'proposed',
    'PROTECTED ISOLATED': 'private',
    'ISOLATED FULL': 'private',
    'ISOLATED PROTECTED': 'private',
  };
  const writers = {};
  for (const move of Object.keys(moves)) {
    const [from, to] = move.split(' ');
    const { ana, setMode } = await teamOf(from);
    writers[move] = { ana, outcome: await accepted(() => ana.remember(UNRELATED[0], { wait_ms: 0 })) };
    await setMode(to);
  }
  await letServicesWork();

  const actual = {};
  for (const [move, { ana, outcome }] of Object.entries(writers)) {
    const { status, memoryId } = await outcome();
    actual[move] = status === 'stored' ? (await ana.memory(memoryId)).visibility : status;
  }
  expect(actual).toEqual(moves);
});

withServers('revocation and membership are checked again at the commit, and expiry is not', async () => {
  const roles = {
    revoked: 'writer',
    disabled: 'writer',
    removed: 'writer',
    demoted: 'writer',
    expired: 'writer',
  };
  const { admin, pool, ...people } = await teamOf('FULL', roles);
  const write = (person, n) => person.remember(UNRELATED[n], { wait_ms: 0, idempotency_key: 'k' });
  const outcomes = [];
  for (const [n, name] of Object.keys(roles).entries())
    outcomes.push(await accepted(() => write(people[name], n)));

  await admin('token_revoke', { id: people.revoked.tokenId });
  await admin('user_disable', { name: people.disabled.name });
  await admin('member_remove', { pool, user: people.removed.name });
  await admin('member_add', { pool, user: people.demoted.name, role: 'reader' });
  await query(databaseUrl, 'update token set expires_at = now() where id = $1', [people.expired.tokenId]);
  await letServicesWork();

  const results = await Promise.all(outcomes.map((outcome) => outcome()));
  expect(results.map(({ status, error }) => error?.code ?? status)).toEqual([
    'unauthenticated',
    'unauthenticated',
    'not_found',
    'forbidden',
    'stored',
  ]);
  expect(await people.demoted.texts()).toEqual([UNRELATED[4]]);
  // The refusal does not use up the idempotency key.
  await accepted(() => write(people.revoked.agent, 0));
  await letServicesWork();
});

withServers('a command never supersedes one that was accepted later', async () => {
  const { pool, ana } = await teamOf('FULL');
  const write = (text) => ana.remember(text, { key: 'k', wait_ms: 0 });
  const earlier = await accepted(() => write(UNRELATED[0]));
  // Held back as a dead letter is, until the next start.
  await query(databaseUrl, `update outbox set dead_at = now(), topic = 'propose' where topic = 'commit'`);
  const later = await accepted(() => write(UNRELATED[1]));
  const pools = await start('pools');
  await expect.poll(later).toMatchObject({ status: 'stored' });
  expect(await earlier()).toBeNull();
  await pools.stop();
  await letServicesWork();

  const { chain } = await ana.call('fact_history', { id: (await earlier()).memoryId });
  expect(chain).toMatchObject([
    { text: UNRELATED[0], status: 'superseded' },
    { text: UNRELATED[1], status: 'active' },
  ]);

  // With no conflicts service, a gate must neither pass nor fail.
  const env = { LOREPOOL_URL: gateway.url, LOREPOOL_TOKEN: ana.token };
  const gate = await lorepool(['check', '--pool', pool, '--fail-on', 'low', '--wait', 1], { env }).ended;
  expect(gate).toMatchObject({ code: 2, stderr: expect.stringMatching(/1 memory was still unchecked/) });
});

withServers('NATS carries only ids, a command drops its text, and no secret is stored', async () => {
  const { ana } = await teamOf('FULL');
  const outcome = await accepted(() =>
    ana.remember('The walrus is at https://app:hunter2@db.', { wait_ms: 0 }),
  );
  const tablesHolding = async (word) => {
    const tables = await query(
      databaseUrl,
      `select tablename as name from pg_tables where schemaname = 'public'`,
    );
    const holds = ({ name }) =>
      query(databaseUrl, `select from "${name}" t where t::text like $1`, [`%${word}%`]);
    const rows = await Promise.all(tables.map(holds));
    return tables.filter((_, n) => rows[n].length > 0).map(({ name }) => name);
  };
  expect(await tablesHolding('walrus')).toEqual(['command']);
  expect([await tablesHolding('hunter2'), await tablesHolding(ana.token)]).toEqual([[], []]);

  await letServicesWork();
  expect((await outcome()).status).toBe('stored');
  expect((await tablesHolding('walrus')).sort()).toEqual(['excerpt', 'memory', 'mention']);
  expect(onTheBus.length).toBeGreaterThan(1);
  expect(onTheBus.filter((body) => !/^(\d+|[a-z]+_[0-9a-z]{26})$/.test(body))).toEqual([]);
});

withServers('a queued refresh of an index is checked again, and an abandoned index is deleted', async () => {
  const [tightened, published] = [await teamOf('FULL'), await teamOf('ISOLATED')];
  const update = ({ pool, ana }, path, index) =>
    ana.call('code_update', {
      pool,
      repo: 'shop',
      index,
      last: true,
      files: [{ path, text: path, chunks: '1 1' }],
    });
  const services = await start('pools');
  const [shared, kept] = [await update(tightened, 'one'), await update(published, 'one')];
  await services.stop();

  const outcomes = [await accepted(() => update(tightened, 'two', shared.index))];
  await tightened.setMode('PROTECTED');
  await accepted(() => published.ana.call('publish', { id: kept.id, wait_ms: 0 }));
  outcomes.push(await accepted(() => update(published, 'two', kept.index)));
  // Held back as a dead letter is, until the publication has committed.
  await query(
    databaseUrl,
    `update outbox set topic = 'propose', dead_at = now() where topic = 'commit_background'`,
  );
  const pools = await start('pools');
  await expect.poll(unanswered).toHaveLength(2);
  await letServicesWork();
  const errors = await Promise.all(outcomes.map(async (outcome) => (await outcome()).error.code));
  expect(errors).toEqual(['forbidden', 'not_current']);

  const [{ memory_id: id }] = (await published.ana.call('code_list', { pool: published.pool })).indexes;
  await published.ana.call('fact_invalidate', { id, wait_ms: 0 });
  await pools.stop();
  const { db, close } = await openPostgres(databaseUrl);
  onTestFinished(close);
  const chunksLeft = () =>
    deleteAbandonedIndexes(db).then(() => query(databaseUrl, 'select from code_chunk'));
  await query(databaseUrl, `update code_index set touched_at = now() - interval '2 days'`);
  expect(await chunksLeft()).toHaveLength(2);
  await query(databaseUrl, `update status_change set at = now() - interval '2 days'`);
  expect(await chunksLeft()).toHaveLength(1);
});
