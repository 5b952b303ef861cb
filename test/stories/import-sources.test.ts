import { cpSync } from 'node:fs';
import { expect } from 'vitest';
import { folderWith, importAs, list, repositoryWith } from '../support/documents';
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
