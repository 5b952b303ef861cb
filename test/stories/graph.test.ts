import { expect } from 'vitest';
import { lorepool } from '../support/daemon';
import { connectOverHttp } from '../support/mcp';
import { daemon, refusal, story, team } from '../support/team';

const note = (person, text, more) => person.remember(text, { wait_ms: 0, ...more });
const explorer = (person, pool) => (name, more) => person.call('graph_explore', { pool, name, ...more });
const relationsOf = ({ relations }) =>
  relations.map(({ from, type, to, stance }) => `${from} ${type} ${to} (${stance})`).sort();
const namesOf = ({ neighbours }) => neighbours.map(({ name }) => name).sort();
const idsOf = (memories) => memories.map(({ id }) => id);

story('any spelling or alias leads to the decisions, the neighbours and the evidence', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const explore = explorer(ana.agent, pool);
  const text = 'We met on 🗓 Monday. PaymentService calls fraud-api.';
  const decision = await note(ana, text, { kind: 'decision' });
  const rule = await note(ana, 'The kiosk app must never call payment-service.', { kind: 'rule' });
  const fact = await note(ana, 'PaymentService, also known as Tollgate, is owned by Imani.');
  const byAlias = await note(ana, 'Tollgate restarts at night.');
  await note(ana, 'fraud-api writes to Cassandra.');

  const graph = await explore('PAYMENT SERVICE');
  expect(graph.entity).toEqual({
    name: 'PaymentService',
    type: 'service',
    aliases: ['payment-service', 'Tollgate'],
    memory_count: 4,
    count_capped: false,
  });
  expect(await explore('tollgate')).toEqual(graph);
  expect(idsOf(graph.decisions)).toEqual([rule.id, decision.id]);
  expect(idsOf(graph.memories)).toEqual([byAlias.id, fact.id]);
  expect(relationsOf(graph)).toEqual([
    'Imani owns PaymentService (stated)',
    'PaymentService calls fraud-api (stated)',
    'kiosk app calls PaymentService (denied)',
  ]);
  const [evidence] = graph.relations.find(({ to }) => to === 'fraud-api').evidence;
  expect(evidence).toMatchObject({ id: decision.id, text: 'PaymentService calls fraud-api.' });
  expect(text.slice(...evidence.span)).toBe(evidence.text);

  expect(namesOf(graph)).not.toContain('Cassandra');
  expect(relationsOf(await explore('Tollgate', { depth: 2 }))).toContain(
    'fraud-api writes_to Cassandra (stated)',
  );
  expect(await explore('Tollgate', { limit: 1 })).toMatchObject({
    neighbours: [expect.anything()],
    decisions: [{ id: rule.id }],
    truncated: true,
  });

  const overview = await explore();
  expect(namesOf(overview)).toEqual(['Cassandra', 'Imani', 'PaymentService', 'fraud-api', 'kiosk app']);
  expect(overview.relations).toHaveLength(4);

  for (const name of ['paymnet-service', 'tolgate', 'the payment service v2'])
    expect(await explore(name)).toMatchObject({
      entity: null,
      suggestions: expect.arrayContaining(['PaymentService']),
    });
  for (const name of ['%', "'); drop table mention; --", '支付', 'x'.repeat(1000)])
    expect(await explore(name)).toMatchObject({ entity: null, suggestions: [], neighbours: [] });
  expect(await refusal(explore('Tollgate', { depth: 4 }))).toMatchObject({ status: 400 });
});

story('a retired memory takes its relations and aliases with it, and brings them back', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const explore = explorer(ana, pool);
  const uses = await note(ana, 'map-tiler uses Redis.');
  const alias = await note(ana, 'map-tiler was renamed to Mosaic.');
  const before = await explore('map tiler');
  expect(relationsOf(before)).toEqual(['Mosaic uses Redis (stated)']);

  await ana.call('fact_invalidate', { id: alias.id, wait_ms: 0 });
  expect((await explore('Mosaic')).entity).toBeNull();
  await ana.call('fact_reactivate', { id: alias.id, wait_ms: 0 });
  expect(await explore('map tiler')).toEqual(before);

  await ana.call('fact_supersede', { id: uses.id, text: 'Mosaic uses Valkey.', wait_ms: 0 });
  expect(relationsOf(await explore('map tiler'))).toEqual(['Mosaic uses Valkey (stated)']);
  expect((await explore('Redis')).entity).toBeNull();
});

story('private memories, drafts and other pools leave no trace', async () => {
  const { pool, setMode, ana, ben, eve } = await team('FULL', { ana: 'writer', ben: 'approver', eve: null });
  await note(ana, 'ticket-api depends on Lighthouse.');
  await note(ana, 'seat-worker calls ticket-api.');
  const questions = [undefined, 'ticket-api', 'Lighthouse', 'Nightjar', 'Nightjam', 'refund-api'];
  const seenBy = (person) => Promise.all(questions.map((name) => explorer(person, pool)(name, { depth: 3 })));
  const before = await seenBy(ben);

  for (const text of [
    'TicketAPI is also known as Nightjar.',
    'Lighthouse is a database.',
    'TicketAPI calls seat-worker.',
  ])
    await note(ana, text, { private: true });
  await note((await team('FULL', { kim: 'writer' })).kim, 'ticket-api calls Nightjar.');
  await setMode('PROTECTED');
  const { proposal_id: id } = await note(ana, 'refund-api calls ticket-api.');

  expect(await seenBy(ben)).toEqual(before);
  const [, , lighthouse, nightjar, , draft] = await seenBy(ana);
  expect([lighthouse.entity.type, nightjar.entity.memory_count, draft.entity]).toEqual(['store', 4, null]);
  expect(await refusal(explorer(eve, pool)('ticket-api'))).toMatchObject({ status: 404 });

  await ben.call('proposal_approve', { id });
  expect(relationsOf(await explorer(ben, pool)('refund-api'))).toEqual([
    'refund-api calls ticket-api (stated)',
  ]);
});

story('commits are found by what they mention or touch, and by the decisions behind them', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const explore = explorer(ana, pool);

  const statements = [{ id: 'one', kind: 'decision', text: 'We will use Pulsar for the order events.' }];
  await ana.agent.call('capture', { pool, conversation: 'talk', work_tree: 'shop', statements });
  await expect.poll(async () => (await explore('Pulsar')).decisions).toHaveLength(1);
  const commit = (digit, message, files, more) => ({
    commit: digit.repeat(40),
    message,
    files,
    author: 'Ana',
    authored_at: `2026-01-0${digit}`,
    ...more,
  });
  await ana.call('commit_record', {
    pool,
    repo: 'example.com/shop',
    commits: [
      commit('1', 'Add jitter, so that clients do not retry in step', ['src/net/backoff.ts']),
      commit('2', 'Stop stock-api from holding locks while it waits', ['src/stock/locks.ts']),
      commit('3', 'Swap the client that publishes the order events', ['package.json'], {
        written: { to: new Date().toISOString(), work_tree: 'shop' },
      }),
    ],
  });
  const rule = await note(ana, 'Keep `backoff.ts` free of imports.', { kind: 'rule', tags: ['resilience'] });
  const subjectsOf = async (name) => (await explore(name)).commits.map(({ text }) => text.split(' ')[0]);

  expect(await subjectsOf('src\\net\\Backoff.ts')).toEqual(['Add']);
  expect(await subjectsOf('src/')).toEqual(['Stop', 'Add']);
  expect(await subjectsOf('StockAPI')).toEqual(['Stop']);
  expect(await subjectsOf('Pulsar')).toEqual(['Swap']);
  expect(await explore('backoff.ts')).toMatchObject({
    entity: { type: 'file' },
    decisions: [{ id: rule.id }],
    commits: expect.arrayContaining([expect.objectContaining({ paths: ['src/net/backoff.ts'] })]),
    mentioned_together: expect.arrayContaining([{ from: 'backoff.ts', to: 'resilience', ids: [rule.id] }]),
  });
});

story('an agent walks it over MCP, and a person in a terminal', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const env = { LOREPOOL_URL: daemon.url, LOREPOOL_TOKEN: ana.token };
  const graph = (...args) => lorepool(['graph', '--pool', pool, ...args], { env }).ended;
  expect(await graph()).toMatchObject({ code: 0, stdout: 'No memory names a topic or an entity yet.\n' });
  await note(ana, 'The kiosk app must never call Postgres \u001b[31m(ever).', { tags: ['\u001b[2Jtill'] });
  await note(ana, 'The kiosk app must never call ledger-api.');

  const { stdout } = await graph('kiosk', 'app');
  expect(stdout).toMatch(
    /kiosk app → never calls → ledger-api\n.*The kiosk app must never call ledger-api\./,
  );
  expect(stdout).toContain('till');
  expect(stdout).not.toContain('\u001b');
  expect(await graph('kiosc-app')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Near names:\n +kiosk app/),
  });

  const agent = await connectOverHttp(`${daemon.url}/mcp?preset=full`, ana.agent);
  const reply = await agent.call('graph_explore', { name: 'LedgerAPI' });
  expect(relationsOf(reply)).toEqual(['kiosk app calls ledger-api (denied)']);
  expect(JSON.parse((await graph('LedgerAPI', '--json')).stdout).relations).toEqual(reply.relations);
});
