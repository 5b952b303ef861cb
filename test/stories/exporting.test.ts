import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { commandAs, folderWith, importAs, repositoryWith } from '../support/documents';
import { story, team } from '../support/team';

const AWKWARD = '---\r\n# Not a title: [[x]] <b>é</b>\r\n\r\n- one  \n';
const FILED = {
  kind: 'gotcha',
  title: '../CON: "quoted"?',
  tags: ['a, b', '1'],
  key: 'yes',
  scope: { service: 'api' },
  source: { url: 'https://wiki.example/1' },
  as_of: '2023-05-06T07:08:09.123Z',
  paths: ['src/**'],
};

async function contentsOf({ call }, pool) {
  const { memories } = await call('memory_export', { pool, private: true, history: true });
  const textOf = (id) => memories.find((memory) => memory.id === id).text;
  const fields = [...Object.keys(FILED), 'text', 'rejected', 'front_matter', 'status', 'visibility'];
  return memories
    .map((memory) => ({
      ...Object.fromEntries(fields.map((field) => [field, memory[field]])),
      by: memory.superseded_by.map(textOf),
    }))
    .sort((one, other) => one.text.localeCompare(other.text));
}

story.each(['vault', 'pool.jsonl'])(
  'an export to %s adds nothing to its pool, and recreates it in another',
  async (name) => {
    const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
    const folder = folderWith({
      'notes/a.md':
        '---\nstatus: reviewed\nowner: {team: [core]}\n---\n# Queue\n\nJobs run on NATS.\n\n## Rejected options\n\n- Kafka\n',
    });
    await importAs(ana, pool, folder.at('notes'));
    await ana.remember(AWKWARD, { ...FILED, wait_ms: 0 });
    const { id } = await ana.remember('Logs are kept for 7 days.', { wait_ms: 0 });
    await ana.call('fact_supersede', { id, text: 'Logs are kept for 30 days.', wait_ms: 0 });
    await ana.remember('I prefer short names.', { private: true, wait_ms: 0 });
    await ben.remember('Ben keeps a diary.', { private: true, wait_ms: 0 });

    const exported = await commandAs(ana, [
      'export',
      folder.at(name),
      '--pool',
      pool,
      '--private',
      '--history',
    ]).ended;
    expect(exported).toMatchObject({ code: 0, stdout: expect.stringContaining('6 memories') });
    const before = await contentsOf(ana, pool);
    expect(before.find(({ rejected }) => rejected).front_matter).toEqual({
      status: 'reviewed',
      owner: { team: ['core'] },
    });
    await importAs(ana, pool, folder.at(name));
    expect(await contentsOf(ana, pool)).toEqual(before);

    const other = await team('FULL', { cy: 'writer', di: 'reader' });
    await importAs(other.cy, other.pool, folder.at(name));
    expect(await contentsOf(other.cy, other.pool)).toEqual(before);
    expect(await other.di.texts()).toHaveLength(4);

    // The export keeps nothing alive that its own document has dropped.
    folder.write({ 'notes/a.md': null });
    expect((await importAs(ana, pool, folder.at('notes'), { prune: true })).changed).toEqual({ retired: 2 });
  },
);

story('a vault holds what is shared, links disputes, and replaces only what an export wrote', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  await ana.remember('The API uses Postgres.', { wait_ms: 0 });
  const { id } = await ana.remember('The API does not use Postgres.');
  await ana.remember('I prefer short names.', { private: true, wait_ms: 0 });
  const vault = folderWith({ 'mine.md': 'My own note.', 'rows.jsonl': '{"text":"mine"}\n' });
  const run = (path = '.') => commandAs(ana, ['export', vault.at(path), '--pool', pool]).ended;
  const notes = () =>
    readdirSync(vault.root)
      .filter((name) => /\(\w+\)\.md$/.test(name))
      .sort();

  await run();
  const [denial, claim, ...rest] = notes();
  expect([denial, rest]).toEqual([`The API does not use Postgres (${id.slice(-8)}).md`, []]);
  expect(readFileSync(vault.at(claim), 'utf8')).toContain(`disputed_by:\n  - "[[${denial.slice(0, -3)}]]"`);

  appendFileSync(vault.at(claim), 'My remark.\n');
  await ana.call('fact_invalidate', { id, wait_ms: 0 });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining(claim) });
  expect(notes()).toEqual([claim]);
  expect(readFileSync(vault.at(claim), 'utf8')).toContain('My remark.');
  expect((await run('rows.jsonl')).code).toBe(2);
  expect(['mine.md', 'rows.jsonl'].map((name) => readFileSync(vault.at(name), 'utf8'))).toEqual([
    'My own note.',
    '{"text":"mine"}\n',
  ]);
});

story.each([
  ['before the edit', ['vault', 'edit', 'docs']],
  ['after it', ['edit', 'docs', 'vault']],
  ['with it', ['edit', '.']],
])('a vault beside the documents that is imported %s keeps no old rule in force', async (_, steps) => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const repo = repositoryWith({ 'docs/a.md': 'Logs are kept for 30 days.' });
  await importAs(ana, pool, repo.at('docs'));
  await commandAs(ana, ['export', repo.at('vault'), '--pool', pool]).ended;
  for (const step of steps) {
    if (step === 'edit') repo.write({ 'docs/a.md': 'Logs are kept for 90 days.' });
    else await importAs(ana, pool, repo.at(step));
  }
  expect(await ana.texts()).toEqual(['Logs are kept for 90 days.']);
});
