import { cpSync, symlinkSync } from 'node:fs';
import { expect } from 'vitest';
import { changeBatch, commandAs, folderWith, importAs, list, repositoryWith } from '../support/documents';
import { refusal, story, team } from '../support/team';

const logs = (days) => list('Logs', 'Store times in UTC.', `Logs are kept for ${days} days.`);

story(
  'a repository without a remote is one source in its clones and copies, and once it has one',
  async () => {
    const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
    const [repo, copy, clones] = [repositoryWith({ 'a.md': logs(30) }), folderWith(), folderWith()];
    repo.git('remote', 'remove', 'origin');
    cpSync(repo.root, copy.root, { recursive: true });
    repo.git('clone', '.', clones.at('one'));
    clones.git('clone', 'one', 'two');
    repo.commit({ 'a.md': logs(60) });
    const { source } = await importAs(ana, pool, repo.root);
    for (const stale of [copy.root, clones.at('one'), clones.at('two')])
      expect((await refusal(importAs(ben, pool, stale))).message).toContain('this checkout lacks');

    repo.git('remote', 'add', 'origin', 'git@forge.example:acme/shop.git');
    repo.commit({ 'a.md': logs(90) });
    const edit = await importAs(ana, pool, repo.root);
    expect([edit.source, edit.changed]).toEqual([source, { changed: 1 }]);
  },
);

story("a fork is another source, and a clone on disk has its origin's name", async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const [repo, clone] = [repositoryWith({ 'a.md': logs(30) }), folderWith()];
  repo.git('clone', '.', clone.root);
  expect((await importAs(ana, pool, clone.root)).source).toBe('forge.example/acme/shop');
  clone.git('remote', 'set-url', 'origin', 'git@forge.example:acme/outlet.git');
  clone.commit({ 'a.md': logs(60) });
  expect((await importAs(ana, pool, clone.root)).changed).toEqual({ added: 1 });
});

story('outside git, a folder keeps its memories when the one above it is imported', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const notes = folderWith({ 'docs/a.md': logs(30), 'b.md': 'Indent with tabs.' });
  await importAs(ana, pool, notes.at('docs'));
  notes.write({ 'docs/a.md': logs(90) });
  await importAs(ana, pool, notes.root);
  expect(await ana.texts()).toEqual([
    'Indent with tabs.',
    'Logs are kept for 90 days.',
    'Store times in UTC.',
  ]);
});

story('an ssh alias is the same source, and a fork is said to be taken for one', async () => {
  const { pool, ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const repo = repositoryWith({ 'a.md': logs(30) });
  await importAs(ana, pool, repo.root);
  repo.git('remote', 'set-url', 'origin', 'git@forge-at-work:acme/shop.git');
  repo.commit({ 'a.md': logs(60) });
  expect(await importAs(ben, pool, repo.root)).toMatchObject({ changed: { changed: 1 }, remarks: [] });
  repo.git('remote', 'set-url', 'origin', 'git@forge.example:acme/outlet.git');
  expect((await importAs(ben, pool, repo.root)).remarks.join()).toContain('--source forge.example/acme/shop');
});

story('a repository that git cannot read is refused, and starts no other source', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const repo = repositoryWith({ 'a.md': logs(30) });
  repo.write({ '.git/config': '[broken' });
  expect((await refusal(importAs(ana, pool, repo.root))).message).toMatch(/git rev-parse failed.*config/);
});

story("a worktree in the repository and one person's ignored files are read only if named", async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const repo = repositoryWith({ 'a.md': 'Indent with tabs.' });
  repo.git('worktree', 'add', '-b', 'idea', 'trees/idea');
  repo.write({
    'trees/idea/a.md': 'Indent with spaces.',
    '.git/info/exclude': 'CLAUDE.local.md\nmine/\n',
    'CLAUDE.local.md': 'My sandbox is on port 4000.',
    'mine/b.md': 'Lunch is at noon.',
  });
  await importAs(ana, pool, repo.root);
  expect(await ana.texts()).toEqual(['Indent with tabs.']);
  await importAs(ana, pool, repo.at('mine'));
  await importAs(ana, pool, repo.root, { prune: true });
  expect(await ana.texts()).toEqual(['Indent with tabs.', 'Lunch is at noon.']);
});

story('a file that is named alone is followed through a rename, and its deletion is told', async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const repo = repositoryWith({ 'CLAUDE.md': `${logs(30)}\n@b.md\n`, 'b.md': 'Indent with tabs.' });
  await importAs(ana, pool, repo.at('CLAUDE.md'));
  repo.write({ 'CLAUDE.md': null, 'b.md': null, 'AGENTS.md': logs(90) });
  symlinkSync('AGENTS.md', repo.at('CLAUDE.md'));
  const { changed, remarks } = await importAs(ana, pool, repo.at('AGENTS.md'));
  expect(changed).toEqual({ changed: 1, moved: 1 });
  expect(remarks).toEqual([expect.stringContaining('1 other file no longer here: b.md')]);
  await importAs(ana, pool, repo.at('b.md'), { prune: true });
  expect(await ana.texts()).toEqual(['Logs are kept for 90 days.', 'Store times in UTC.']);
  expect((await importAs(ana, pool, repo.at('AGENTS.md'))).remarks).toEqual([]);
});

story("what a folder's search cannot find is not deleted: a named file, or a sparse checkout's", async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const repo = repositoryWith({
    'guide.rst': 'Indent with tabs.',
    'api/a.md': logs(30),
    'web/b.md': 'Pages load lazily.',
  });
  await importAs(ana, pool, [repo.root, repo.at('guide.rst')]);
  repo.git('sparse-checkout', 'set', 'api');
  expect((await importAs(ana, pool, repo.root, { prune: true })).changed).toEqual({});
  repo.write({ 'guide.rst': null });
  expect((await importAs(ana, pool, repo.root, { prune: true })).changed).toEqual({ retired: 1 });
});

story("without --pool, documents go to their repository's pool and not the token's default", async () => {
  const { admin, pool: company, ana } = await team('FULL', { ana: 'writer' });
  const { pool } = await team('ISOLATED', {});
  await admin('member_add', { pool, user: ana.name, role: 'writer' });
  const { token } = await admin('token_issue', { user: ana.name, kind: 'personal', default_pool: company });
  const repositoryOf = (name) => repositoryWith({ 'a.md': logs(30), '.lorepool.json': `{"pool":"${name}"}` });
  const [own, other] = [repositoryOf(pool), folderWith({ 'b.md': 'Indent with tabs.' })];
  const { stdout } = await commandAs({ token }, ['import', own.at('a.md'), '--json']).ended;
  expect(JSON.parse(stdout).batches).toMatchObject([{ pool, visibility: 'private' }]);
  expect(await commandAs({ token }, ['import', own.root, other.root]).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('different pools'),
  });
});

story('publishing a batch updates the shared copies, past edits that were never published', async () => {
  const { pool, ana, ben } = await team('ISOLATED', { ana: 'writer', ben: 'reader' });
  const repo = repositoryWith({ 'a.md': logs(30) });
  const edit = (text) => {
    repo.write({ 'a.md': text });
    return importAs(ana, pool, repo.root, { prune: true });
  };
  await changeBatch(ana, 'import_publish', (await edit(logs(30))).id);
  await edit(logs(60));
  await changeBatch(ana, 'import_publish', (await edit(logs(90))).id);
  expect(await ben.texts()).toEqual(['Logs are kept for 90 days.', 'Store times in UTC.']);
  await edit(logs(120));
  await changeBatch(ana, 'import_publish', (await edit(list('Logs', 'Store times in UTC.'))).id);
  expect(await ben.texts()).toEqual(['Store times in UTC.']);
});

story("a teammate's uncommitted file is no rename for sharing a line with an edited one", async () => {
  const { pool, ana } = await team('FULL', { ana: 'writer' });
  const repo = repositoryWith({ 'a.md': logs(30) });
  repo.write({ 'b.md': list('Logs', 'Store times in UTC.', 'Indent with tabs.') });
  await importAs(ana, pool, repo.root);
  repo.write({ 'a.md': logs(90), 'b.md': null });
  expect((await importAs(ana, pool, repo.at('a.md'), { prune: true })).changed).toEqual({ changed: 1 });
});
