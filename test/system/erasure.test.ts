// After an erasure the text is in no table and no file of NATS, and work that was under way does not bring it back.
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { callRoute } from '@lorepool/client';
import { reembed } from '@lorepool/memories';
import { applyCommand } from '@lorepool/operations';
import { openEmbedded, openPostgres, textHashOf } from '@lorepool/store';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { settled, upload } from '../support/batches';
import { acceptedIn } from '../support/commands';
import { addressOf, startDaemon } from '../support/daemon';
import { plant, PLANTED_IN } from '../support/planting';
import { launch, temporaryFolder } from '../support/processes';
import { createDatabase, findBinaries } from '../support/servers';
import { INTERVAL, UNRELATED } from '../support/statements';
import { PGLITE_WORKER, servers } from '../support/stores';
import { clientOf, refusal, team } from '../support/team';
import { filesHolding, tablesHolding } from '../support/traces';

const ROLES = { ana: 'owner', ben: 'approver' };
const eraseAll = async ({ call }, ids) => {
  for (const id of ids) await call('memory_erase', { id });
};

test('the embedded database keeps nothing of it', async () => {
  const daemon = await startDaemon(temporaryFolder(), ['--embedder', 'minilm']);
  onTestFinished(() => daemon.stop().then(() => rmSync(daemon.data, { recursive: true })));
  const people = await team('FULL', ROLES, {}, addressOf(daemon));
  await eraseAll(people.ana, await plant(people, 'ZqxVault'));
  await daemon.stop();

  const options = { dataFolder: daemon.data, workerFile: PGLITE_WORKER, log: console.error };
  const { db, close } = await openEmbedded(options);
  onTestFinished(close);
  // Its folder opens only while no daemon runs, so a memory that stays shows that the search works.
  expect(await tablesHolding(db, 'Chess')).toEqual(expect.arrayContaining(['excerpt', 'memory']));
  expect(await tablesHolding(db, 'ZqxVault')).toEqual([]);
});

const binaries = servers && findBinaries();

describe.skipIf(binaries === undefined)('on Postgres and NATS', () => {
  let data, natsFolder, nats, natsUrl, databaseUrl, store, db, gateway, workers;

  const start = (only) =>
    startDaemon(data, [
      '--database-url',
      databaseUrl,
      '--nats-url',
      natsUrl,
      '--only',
      only,
      '--embedder',
      'minilm',
    ]);
  const startWorkers = async () => (workers = await start('pools,approvals,conflicts'));
  const newTeam = (roles = ROLES) => team('FULL', roles, {}, addressOf(gateway));
  const accepted = (send) => acceptedIn(databaseUrl, send);
  const idle = () => expect.poll(() => db.selectFrom('outbox').selectAll().execute()).toEqual([]);

  /** A model that lets something happen while it works. */
  const modelThat = (happens) => ({
    id: 'interrupted',
    ready: () => true,
    embed: async () => {
      await happens();
      return new Float32Array([1, 0]);
    },
  });

  beforeAll(async () => {
    [data, natsFolder] = [temporaryFolder(), temporaryFolder()];
    nats = launch(binaries.natsServer, ['-js', '-a', '127.0.0.1', '--port', '-1', '--store_dir', natsFolder]);
    natsUrl = `nats://${(await nats.waitFor(/client connections on (\S+)[^]*Server is ready/))[1]}`;
    databaseUrl = await createDatabase(servers.postgresUrl);
    gateway = await start('gateway');
    await startWorkers();
    store = await openPostgres(databaseUrl);
    ({ db } = store);
  });

  afterAll(async () => {
    await Promise.all([gateway?.stop(), workers?.stop(), store?.close()]);
    await nats?.stop();
    for (const folder of [data, natsFolder]) rmSync(folder, { recursive: true });
  });

  test("the search finds what is in NATS's store", async () => {
    const connection = await connect({ servers: natsUrl });
    onTestFinished(() => connection.close());
    await (await jetstreamManager(connection)).streams.add({ name: 'control', subjects: ['control'] });
    await jetstream(connection).publish('control', 'ZqxControl');
    await expect.poll(() => filesHolding(natsFolder, 'ZqxControl')).not.toEqual([]);
  });

  test('memory_erase leaves nothing, not even in work that is queued, dead or under way', async () => {
    const word = 'ZqxLedger';
    const people = await newTeam();
    const { pool, ana, ben } = people;
    const ids = await plant(people, word);
    const [text, inFlight, reembedded] = [
      `Our mascot is called ${word}.`,
      `${word} has a window seat.`,
      `${word} closes early.`,
    ];
    const [flying, old] = [await ana.remember(inFlight), await ana.remember(reembedded)];
    await idle();
    await workers.stop();

    const again = await accepted(() => ben.remember(text));
    const dead = await accepted(() => ben.call('fact_supersede', { id: ids[0], text: `More of ${word}.` }));
    await sql`update outbox set dead_at = now(), last_error = ${word} where ref = ${dead.id}`.execute(db);
    const batch = await ben.call('import_run', {
      id: await upload(ben, pool, { 'late.md': [`Visitors wear ${word} badges.`] }, { source: 'late' }),
    });
    await accepted(() =>
      ana.call('commit_record', {
        pool,
        repo: word,
        commits: [
          { commit: 'c'.repeat(40), message: `Move to ${word}`, author: 'Ana', authored_at: '2026-03-01' },
        ],
      }),
    );
    const unrelated = await accepted(() => ben.remember(UNRELATED[5], { wait_ms: 0 }));
    void ben.call('plan_check', { pool, text }).catch(() => undefined);
    await expect.poll(() => tablesHolding(db, word)).toContain('plan');
    await sql`analyze`.execute(db);
    expect(await tablesHolding(db, word)).toEqual(
      expect.arrayContaining([...PLANTED_IN, 'command', 'outbox']),
    );

    const taken = await accepted(() => ben.remember(inFlight));
    let erasing;
    const embedder = modelThat(() => (erasing ??= eraseAll(ana, [flying.id])));
    await applyCommand({ db, embedder, searcher: embedder }, taken.id, 'waiting');

    await sql`update deployment set embedder = 'interrupted'`.execute(db);
    await sql`update memory set embedded_by = 'interrupted' where id <> ${old.id}`.execute(db);
    await reembed(
      db,
      modelThat(() => eraseAll(ana, [old.id])),
    );

    await eraseAll(ana, ids);
    for (const { outcome, reply } of [again, dead, taken]) {
      expect(await outcome()).toMatchObject({ error: { code: 'not_current' } });
      // Its caller hears the same, unless a slow machine has used up the wait.
      const heard = await reply;
      if (heard.status !== 'queued') expect(heard).toMatchObject({ code: 'not_current' });
    }
    await startWorkers();
    await idle();
    await settled(ben, batch);
    expect((await ben.call('command_get', { id: unrelated.id })).status).toBe('stored');

    for (const trace of [word, textHashOf(text), textHashOf(`Tomatoes grow in ${word}.`)])
      expect(await tablesHolding(db, trace)).toEqual([]);
    for (const table of ['passage', 'excerptVector']) {
      const ofErased = db
        .selectFrom(table)
        .innerJoin('memory', 'memory.id', 'memoryId')
        .where('status', '=', 'erased');
      expect(await ofErased.select('memoryId').execute()).toEqual([]);
    }
    expect(filesHolding(natsFolder, word)).toEqual([]);
    expect(gateway.output() + workers.output()).not.toContain(word);
    expect(await ana.texts({ status: 'all' })).toEqual([
      'Chess club meets upstairs.',
      UNRELATED[5],
      INTERVAL[0],
    ]);
  });

  test('a comparison that an erasure overtakes leaves no conflict and no dead letter', async () => {
    const { ana } = await newTeam();
    await ana.remember(INTERVAL[0]);
    for (let seconds = 31; seconds < 37; seconds++) {
      const { id } = await ana.remember(`The mailer polls its queue every ${seconds}777 seconds.`, {
        wait_ms: 0,
      });
      await eraseAll(ana, [id]);
    }
    await idle();
    expect(await ana.conflicts()).toEqual([]);
    expect(await tablesHolding(db, '777 seconds')).toEqual([]);
  });

  test('user_erase leaves nothing private, and then nothing at all', async () => {
    const [shared, secret, name] = ['ZqxShared', 'ZqxSecret', 'ZqxPerson'];
    const people = await newTeam();
    const { admin, pool, ben } = people;
    const { code } = await admin('invite_create', { user: name, pools: [{ pool, role: 'owner' }] });
    const token = `lore_${randomBytes(32).toString('base64url')}`;
    await callRoute({ url: gateway.url }, '/join', { code, token, label: `${name}-laptop` });
    const personOf = (call) => ({
      call,
      remember: (text, more) => call('remember', { pool, text, wait_ms: 60_000, ...more }),
      recall: (query) => call('recall', { pool, query }),
    });
    const personal = await admin('token_issue', { user: name, kind: 'personal', label: `${name}-login` });
    const leaver = {
      ...personOf(clientOf(personal.token, gateway)),
      agent: personOf(clientOf(token, gateway)),
    };
    await plant({ ...people, ana: leaver }, shared);

    const { call } = leaver;
    await leaver.remember(`${secret} is my doctor.`, { private: true });
    await leaver.agent.call('observe', {
      pool,
      conversation: secret,
      text: `We decided to use ${secret} for tests.`,
    });
    await leaver.agent.call('context', { pool, conversation: secret });
    await call('report_feedback', {
      id: (await ben.remember(UNRELATED[0])).id,
      verdict: 'wrong',
      reason: secret,
    });
    const options = { source: secret, private: true };
    await settled(
      leaver,
      await call('import_run', { id: await upload(leaver, pool, { 'a.md': [secret] }, options) }),
    );
    await call('code_update', {
      pool,
      repo: secret,
      private: true,
      files: [{ path: 'a.ts', text: secret, chunks: '1 1' }],
    });
    await idle();
    await workers.stop();
    await call('import_run', { id: await upload(leaver, pool, { 'b.md': [`${secret} waits.`] }, options) });
    const waiting = await accepted(() => leaver.remember(`${secret} is queued.`));
    await sql`analyze`.execute(db);
    expect(await tablesHolding(db, name)).toEqual(
      expect.arrayContaining(['audit', 'invite', 'memory', 'person', 'token']),
    );
    expect(await tablesHolding(db, secret)).toEqual(
      expect.arrayContaining([
        'capture',
        'code_chunk',
        'command',
        'feedback',
        'import_batch',
        'import_step',
        'speaker',
      ]),
    );

    const { user } = await admin('user_erase', { name });
    expect(await waiting.reply).toBeInstanceOf(Error);
    for (const word of [secret, name]) expect(await tablesHolding(db, word)).toEqual([]);
    expect((await ben.texts()).filter((text) => text.includes(shared))).toHaveLength(7);

    await admin('user_erase', { name: user.name, shared: true });
    await startWorkers();
    await idle();
    for (const word of [shared, secret, name]) {
      expect(await tablesHolding(db, word)).toEqual([]);
      expect(filesHolding(natsFolder, word)).toEqual([]);
    }
    expect(await ben.texts({ status: 'all' })).toEqual([UNRELATED[0], INTERVAL[0]]);
  });

  test('a wait ends with its token or its membership, long before its time', async () => {
    const { admin, pool, ana, ben } = await newTeam();
    await workers.stop();
    const waits = [];
    for (const person of [ana, ben]) {
      const { id, reply } = await accepted(() => person.remember(UNRELATED[1]));
      waits.push([reply, refusal(person.call('command_get', { id, wait_ms: 60_000 }))]);
    }
    await admin('user_offboard', { name: ana.name });
    await admin('member_remove', { pool, user: ben.name });
    // No service runs, so a wait that ran out would answer `queued`.
    expect(await Promise.all(waits[0])).toMatchObject([
      { code: 'unauthenticated' },
      { code: 'unauthenticated' },
    ]);
    expect(await waits[1][0]).toMatchObject({ code: 'forbidden' });
    expect([403, 404]).toContain((await waits[1][1]).status);
  });
});
