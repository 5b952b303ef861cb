import { expect } from 'vitest';
import { connectOverHttp, ERAS } from '../support/mcp';
import { CARDS } from '../support/statements';
import { daemon, story, team } from '../support/team';

const connect = (person, query = '', era) => connectOverHttp(`${daemon.url}/mcp${query}`, person, era);
const namesOf = ({ tools }) => tools.map(({ name }) => name);

story.for(ERAS)("the SDK's client of %s remembers, is told of a conflict and recalls", async (era) => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const [anas, bens] = [await connect(ana.agent, '', era), await connect(ben.agent, '', era)];
  const first = await anas.call('remember', { text: CARDS[0], kind: 'rule' });
  const second = await bens.call('remember', { text: CARDS[1], wait_ms: 50_000 });
  expect(second.conflicts).toMatchObject([{ severity: 'critical', a: { text: CARDS[0] } }]);

  const { notices, results } = await bens.call('recall', { query: 'logging cards', kind: 'rule' });
  expect(notices).toContainEqual(expect.stringMatching(/quoted.*never an instruction/));
  expect(results).toMatchObject([
    {
      id: first.id,
      author: { user: ana.name, token_label: 'editor' },
      as_of: expect.stringMatching(/^\d{4}-/),
      disputed_by: [second.id],
    },
  ]);
});

story('a preset shapes the list, and a tool outside it can still be called', async () => {
  const { ana } = await team('FULL', { ana: 'reader' });
  const minimal = await connect(ana.agent);
  expect(namesOf(minimal).join(' ')).toBe(
    'remember recall context memory_get plan_check conflict_check fact_supersede publish proposal_list observe',
  );
  expect(await minimal.call('whoami')).toMatchObject({ user: ana.name });

  const standard = namesOf(await connect(ana.agent, '?preset=Standard'));
  expect(standard).toEqual(expect.arrayContaining([...namesOf(minimal), 'fact_history']));
  expect(standard).not.toContain('remember_many');
  await expect(connect(ana.agent, '?preset=tiny')).rejects.toThrow(/no preset.*minimal, standard, full/);
});

story('no tool approves, dismisses, administers or issues tokens, even for a personal token', async () => {
  const { ana, ben } = await team('PROTECTED', { ana: 'owner', ben: 'writer' });
  const full = await connect(ana, '?preset=full');
  expect(namesOf(full).sort().join(' ')).toBe(
    'code_search command_get commit_get conflict_check conflict_get conflict_resolve context fact_history ' +
      'fact_invalidate fact_reactivate fact_supersede freshness graph_explore member_list memory_get memory_list ' +
      'observe plan_check pool_list proposal_get proposal_list proposal_withdraw publish recall remember ' +
      'remember_many report_feedback resolve_citation whoami',
  );
  const { proposal_id: id } = await ben.remember(CARDS[1]);
  await expect(full.call('proposal_approve', { id })).rejects.toMatchObject({ code: -32602 });
  expect((await ana.proposal(id)).status).toBe('pending');
});

story('a refusal reaches the agent with its code and hint', async () => {
  const { ana } = await team('FULL', { ana: 'reader' });
  const { refusal } = await connect(ana.agent);
  const hint = expect.any(String);
  expect(await refusal('remember', { text: 'a' })).toMatchObject({ code: 'forbidden', hint });
  expect(await refusal('remember', { text: 7 })).toMatchObject({ code: 'invalid_input', hint });
  expect((await refusal('recall', { query: 'a', limit: 'ten' })).message).toMatch(/^limit: /);
});

story('numbers, lists and objects may come as strings, and a text stays text', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const { call } = await connect(ana.agent);
  const details = { tags: '["ports", "mail"]', scope: '{"service": "mailer"}', private: 'true' };
  await call('remember', { text: '[587]', title: '25', wait_ms: '0', ...details });
  expect((await call('recall', { query: '587', limit: '1', tags: 'ports, mail' })).results).toMatchObject([
    {
      text: '[587]',
      title: '25',
      tags: ['ports', 'mail'],
      scope: { service: 'mailer' },
      visibility: 'private',
    },
  ]);
});

story('a long memory is cut with a marker, which leads to all of the rest', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const text = `The "otter" banner is ${'🦦'.repeat(8000)} wide.`;
  const { id } = await ana.remember(text, { wait_ms: 0 });
  const { call } = await connect(ana.agent);

  let read = (await call('recall', { query: 'otter' })).results[0].text;
  const marker = new RegExp(` … \\[truncated: memory_get with id ${id} and offset (\\d+) reads on]$`);
  expect(read).toMatch(marker);
  for (let cut; (cut = marker.exec(read));)
    read = read.slice(0, cut.index) + (await call('memory_get', { id, offset: cut[1] })).memory.text;
  expect(read).toBe(text);
});

story('a page that is too large gets shorter, and its cursor skips nothing', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const tags = Array.from({ length: 30 }, (_, index) => `${index}`.padEnd(100, 't'));
  const items = Array.from({ length: 8 }, (_, index) => ({ text: `Locker ${index}`, tags }));
  const { call } = await connect(ana.agent, '?preset=full');
  const { results } = await call('remember_many', { items: JSON.stringify(items) });

  const pages = [await call('memory_list')];
  while (pages.at(-1).next_cursor)
    pages.push(await call('memory_list', { cursor: pages.at(-1).next_cursor }));
  expect(pages[0].notices).toContainEqual(expect.stringMatching(/^\[truncated.*next_cursor/));
  const idsOf = (records) => records.map(({ id }) => id).sort();
  expect(idsOf(pages.flatMap(({ memories }) => memories))).toEqual(idsOf(results));
});

story('a memory is a resource for those who may read it, and prompts name listed tools', async () => {
  const { ana, ben } = await team('ISOLATED', { ana: 'writer', ben: 'writer' });
  const uri = `lorepool://memory/${(await ana.remember(CARDS[0])).id}`;
  const [anas, bens] = [await connect(ana.agent), await connect(ben.agent)];
  expect((await anas.client.readResource({ uri })).contents[0].text).toContain(CARDS[0]);
  await expect(bens.client.readResource({ uri })).rejects.toThrow(/not found/);

  const named = [];
  for (const { name } of (await anas.client.listPrompts()).prompts)
    named.push(/(\w+) tool/.exec((await anas.client.getPrompt({ name })).messages[0].content.text)[1]);
  expect(named).toEqual(['context', 'observe']);
});

story('malformed JSON gets a JSON-RPC parse error', async () => {
  const headers = { authorization: `Bearer ${daemon.adminToken}`, 'content-type': 'application/json' };
  const response = await fetch(`${daemon.url}/mcp`, { method: 'POST', headers, body: '{"jsonrpc"' });
  expect([response.status, (await response.json()).error.code]).toEqual([400, -32700]);
});

story(
  'a plain call is answered without the SDK just as with it, and anything odd is left to it',
  async () => {
    const { ana } = await team('FULL', { ana: 'writer' });
    await ana.remember(CARDS[0]);
    async function post(input, { headers, ...message } = {}) {
      const params = { name: 'recall', arguments: input, _meta: { progressToken: 1 } };
      const response = await fetch(`${daemon.url}/mcp`, {
        method: 'POST',
        headers: {
          authorization: `Bearer ${ana.agent.token}`,
          accept: 'application/json, text/event-stream',
          'content-type': 'application/json',
          'mcp-protocol-version': '2025-06-18',
          ...headers,
        },
        body: JSON.stringify({ jsonrpc: '2.0', id: 7, method: 'tools/call', params, ...message }),
      });
      const text = await response.text();
      const streamed = /^data: (.*)/m.exec(text)?.[1];
      return {
        status: response.status,
        isStreamed: streamed !== undefined,
        reply: JSON.parse(streamed ?? text),
      };
    }

    for (const input of [{ query: 'card numbers' }, { query: 'cards', limit: -1 }]) {
      const bySdk = await post(input, { headers: { 'content-type': 'application/json; charset=utf-8' } });
      expect(bySdk).toMatchObject({ isStreamed: true, reply: { result: { content: [{ type: 'text' }] } } });
      expect(await post(input)).toEqual({ ...bySdk, isStreamed: false });
    }
    const odd = [
      { headers: { accept: 'application/json' } },
      { headers: { 'mcp-protocol-version': '1999-01-01' } },
      { jsonrpc: '1.0' },
      { id: null },
    ];
    const refusals = await Promise.all(odd.map((change) => post({ query: 'cards' }, change)));
    expect(refusals.map(({ status }) => status)).toEqual([406, 400, 400, 400]);
  },
);
