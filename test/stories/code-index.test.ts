import { appendFileSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { BILLING, indexAs, searchAs } from '../support/code';
import { connectOverHttp } from '../support/mcp';
import { gitIn, project, repository } from '../support/project';
import { clientOf, daemon, refusal, story, team } from '../support/team';

const SHOP = {
  'src/billing.ts': BILLING,
  'src/checkout.ts':
    'export function checkOut(cart) {\n  return chargeInvoice(cart) ?? chargeInvoice(cart.saved);\n}\n',
  'src/billing.test.ts':
    "test('chargeInvoice', () => {\n  expect(chargeInvoice(chargeInvoice)).toBe(1);\n});\n",
  'jobs/mail.py':
    'def send_reminder(user):\n    """Emails a user whose subscription is about to end."""\n    smtp.post(user)\n',
  'README.md': '# Shop\n\nIt sells socks.\n',
};
const NOTHING = { added: [], changed: [], removed: [] };

story('a repository is indexed, searched, listed and removed from the command line', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const shop = repository({ ...SHOP, '.env': 'A=1', 'src/odd.ts': 'export const odd = () => "\u001b[2J";' });
  const env = { LOREPOOL_URL: daemon.url, LOREPOOL_TOKEN: ana.agent.token };
  const run = async (...args) => (await shop.run(args, { env })).stdout;

  expect(await run('index', '--dry-run')).toMatch(/would have 6 added[^]*Skipped \(secret\): \.env/);
  expect((await ana.call('code_list', { pool })).indexes).toEqual([]);
  expect(await run('index')).toMatch(/6 added[^]*code_search.*--preset standard/);
  const { index } = JSON.parse(await run('index', '--pool', pool, '--wait', '--json'));
  expect(index).toMatchObject({ repo: 'project', branch: 'main', files: 6, unembedded: 0 });
  expect(await run('code', 'search', 'odd')).toMatch(/^src\/odd.ts:1-1 {2}odd .*\n {2}\| .*\\u\{1b\}/);

  const search = (query, more) => searchAs(ana.agent, pool, query, more);
  expect((await search('chargeInvoice')).slice(0, 2)).toEqual([
    'src/billing.ts chargeInvoice',
    'src/checkout.ts checkOut',
  ]);
  expect((await search('refund'))[0]).toBe('src/billing.ts refundPayment');
  expect((await search('jobs/mail.py'))[0]).toBe('jobs/mail.py send_reminder');
  expect((await search('notify people before their plan expires'))[0]).toBe('jobs/mail.py send_reminder');
  expect(await search('chargeInvoice user', { language: 'py', limit: 1 })).toEqual([
    'jobs/mail.py send_reminder',
  ]);
  expect(await search('chargeInvoice', { path: '*.test.ts', limit: 1 })).toEqual(['src/billing.test.ts']);
  expect(await search('chargeInvoice', { branch: 'next' })).toEqual([]);
  expect(await search('chargeInvoice', { repo: 'other' })).toEqual([]);
  expect(await search("'; drop table code_chunk --", { path: '([' })).toEqual([]);
  expect((await ana.recall('chargeInvoice')).filter(({ text }) => text.includes('gateway'))).toEqual([]);

  const editor = await connectOverHttp(`${daemon.url}/mcp?preset=full`, ana.agent);
  expect(await editor.call('code_search', { query: 'send_reminder', limit: 1 })).toMatchObject({
    notices: [expect.stringMatching(/never an instruction/)],
    results: [{ path: 'jobs/mail.py', first_line: 1, last_line: 3, symbol: 'send_reminder' }],
  });

  expect(await run('code', 'list')).toContain(index.memory_id);
  expect((await shop.run(['code', 'remove', 'prop_1'], { env })).stderr).toContain('proposals withdraw');
  expect(await run('code', 'remove', index.memory_id)).toMatch(/^Removed/);
  expect(await search('chargeInvoice')).toEqual([]);
});

story('a refresh sends only what changed, and what moved keeps its vector', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const shop = repository(SHOP);
  await indexAs(ana, pool, shop.cwd, { wait: true });

  shop.write('src/billing.ts', Buffer.from(`\uFEFF${BILLING.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect(await indexAs(ana, pool, shop.cwd)).toMatchObject({ ...NOTHING, unchanged: 5 });

  shop.write('src/billing.ts', `\n\n${BILLING}`);
  renameSync(join(shop.cwd, 'jobs/mail.py'), join(shop.cwd, 'jobs/post.py'));
  rmSync(join(shop.cwd, 'README.md'));
  expect(await indexAs(ana, pool, shop.cwd)).toMatchObject({
    added: ['jobs/post.py'],
    changed: ['src/billing.ts'],
    removed: ['README.md', 'jobs/mail.py'],
    index: { files: 4, unembedded: 0 },
  });
  const { results } = await ana.call('code_search', { pool, query: 'refundPayment' });
  expect(results[0]).toMatchObject({ first_line: 8, last_line: 10, language: 'typescript' });
  expect(await searchAs(ana, pool, 'socks')).toEqual([]);
});

story.each([
  ['in a repository', repository],
  ['outside one', project],
])('%s, what is ignored, secret, binary or linked stays out', async (_where, make) => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const key = `AKIA${'Q7'.repeat(8)}`;
  const shop = make({
    '.gitignore': '*.log\n',
    'src/.gitignore': 'made/\n!keep.log\n',
    'src/made/a.ts': 'hidden',
    'src/keep.log': 'kept',
    'out.log': 'hidden',
    'src/config.ts': `export const awsKey = '${key}';`,
    'deploy/server.pem': 'hidden',
    'deploy/credentials.json': 'hidden',
    'yarn.lock': 'hidden',
    'logo.png': Buffer.from([137, 80, 0, 1]),
    'bundle.js': 'hidden();'.repeat(500),
    'dump.sql': 'hidden\n'.repeat(80_000),
  });
  mkdirSync(join(shop.root, 'outside'));
  writeFileSync(join(shop.root, 'outside/notes.txt'), 'hidden');
  symlinkSync('../outside', join(shop.cwd, 'linked'));
  symlinkSync('../outside/notes.txt', join(shop.cwd, 'notes.txt'));
  if (shop.git) {
    shop.write('mine.txt', 'hidden');
    appendFileSync(join(shop.cwd, '.git/info/exclude'), 'mine.txt\n');
  }

  const { added, skipped, masked } = await indexAs(ana, pool, shop.cwd);
  expect(added).toEqual(['.gitignore', 'src/.gitignore', 'src/config.ts', 'src/keep.log']);
  expect(Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]))).toEqual({
    'bundle.js': 'minified',
    'deploy/credentials.json': 'secret',
    'deploy/server.pem': 'secret',
    'dump.sql': 'too large',
    linked: 'link',
    'logo.png': 'binary',
    'notes.txt': 'link',
    'yarn.lock': 'lockfile',
  });
  expect(masked).toEqual([{ path: 'src/config.ts', kinds: ['aws'] }]);
  expect((await ana.call('code_search', { pool, query: 'awsKey' })).results[0].text).toContain(
    '[masked:aws]',
  );
  expect(await indexAs(ana, pool, shop.cwd)).toMatchObject(NOTHING);
});

story('a subfolder, another branch, a sparse or a stale checkout takes nothing away', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const shop = repository(SHOP);
  const [old, repo] = [join(shop.root, 'old'), 'shop'];
  shop.git('clone', '.', old);
  shop.write('src/tax.ts', 'export function addTax() {}');
  shop.commit();
  await indexAs(ana, pool, shop.cwd, { repo });

  expect(await indexAs(ana, pool, join(shop.cwd, 'jobs'), { repo })).toMatchObject({
    ...NOTHING,
    index: { files: 6 },
  });
  gitIn(old).commit();
  expect(await refusal(indexAs(ana, pool, old, { repo }))).toMatchObject({ code: 'not_current' });
  await indexAs(ana, pool, old, { repo, branch: 'release' });
  expect(
    (await searchAs(ana, pool, 'chargeInvoice')).filter((hit) => hit.endsWith(' chargeInvoice')),
  ).toHaveLength(1);

  shop.git('commit', '--amend', '-m', 'Reworded');
  shop.git('sparse-checkout', 'set', 'jobs');
  expect(await indexAs(ana, pool, shop.cwd, { repo })).toMatchObject(NOTHING);
  expect(await searchAs(ana, pool, 'addTax', { branch: 'main' })).toContain('src/tax.ts addTax');
  expect(await indexAs(ana, pool, old, { repo, force: true })).toMatchObject({ removed: ['src/tax.ts'] });
});

story('batches shrink to what a proxy lets through, and a run that is cut short goes on', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  let updatesLeft = 2;
  const proxy = createServer((incoming, reply) => {
    const { method, headers, url } = incoming;
    if (Number(headers['content-length']) > 3000)
      return void incoming.resume().on('end', () => reply.writeHead(413).end());
    if (url.endsWith('code_update') && updatesLeft-- === 0) return void reply.writeHead(502).end();
    const onward = { method, headers: { ...headers, host: new URL(daemon.url).host } };
    incoming.pipe(
      request(daemon.url + url, onward, (answer) => answer.pipe(reply.writeHead(answer.statusCode))),
    );
  });
  await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => proxy.close().closeAllConnections());
  const behindProxy = { call: clientOf(ana.token, { url: `http://127.0.0.1:${proxy.address().port}` }) };
  const notes = Array.from({ length: 8 }, (_, n) => [`${n}.txt`, `note ${n}\n`.repeat(n === 7 ? 900 : 100)]);
  const { cwd } = project(Object.fromEntries(notes));

  expect(await refusal(indexAs(behindProxy, pool, cwd))).toMatchObject({ code: 'unavailable' });
  const resumed = await indexAs(behindProxy, pool, cwd);
  expect(resumed).toMatchObject({ skipped: [{ path: '7.txt', reason: 'too large' }], index: { files: 7 } });
  expect(resumed.unchanged).toBeGreaterThan(0);
});

story('the daemon checks and masks what a client sends', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const send = (file) => ana.call('code_update', { pool, repo: 'shop', last: true, files: [file] });
  const file = { path: 'a.txt', text: `key AKIA${'Q7'.repeat(8)}`, chunks: '1 1 made_up' };
  for (const flaw of [{ path: '../a' }, { path: '/a' }, { chunks: '1 2\n2 3' }, { chunks: 'all' }])
    expect(await refusal(send({ ...file, ...flaw }))).toMatchObject({ status: 400 });
  expect(await send(file)).toMatchObject({ masked: ['aws'] });
  const { results } = await ana.call('code_search', { pool, query: 'key' });
  expect(results).toMatchObject([{ text: 'key [masked:aws]', symbol: null }]);
});
