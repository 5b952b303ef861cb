import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { gitHome } from '../support/commits';
import { CLI } from '../support/daemon';
import { DECIDING } from '../support/hooks';
import { holdPort } from '../support/processes';
import { jsonLines } from '../support/project';
import { daemon, story, team } from '../support/team';

const homeOf = ({ agent }, name = undefined) =>
  gitHome({ LOREPOOL_URL: daemon.url, LOREPOOL_TOKEN: agent.token }, name);
const records = async ({ call }) => (await call('memory_list', { kind: 'commit' })).memories;

story('a back-fill records the log once, from any clone, and leaves out the trivial', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const home = homeOf(ana);
  const shop = home.repository();
  expect(await shop.run('record')).toMatchObject({ code: 0, stdout: 'There are no commits to record.\n' });
  shop.git('remote', 'add', 'origin', 'https://ana:secret@example.com/acme/shop.git');
  const odd = ['a "b"\n.ts', ':colon', 'größe.ts'];
  const first = shop.commit('Queue jobs in Postgres\n\nWe run it already.', odd, '--signoff');
  shop.commit('Fix typo');
  shop.commit('Dedupe the tree', ['yarn.lock']);
  shop.write('.git/message', Buffer.from('Größen in Bytes zählen', 'latin1'));
  shop.git('-c', 'i18n.commitEncoding=latin1', 'commit', '--allow-empty', '-F', '.git/message');
  shop.git('config', 'i18n.logOutputEncoding', 'UTF-16');
  for (let times = 0; times < 2; times++)
    shop.commit('Raise the worker count', ['app.ts'], '--date=2026-03-01T10:00:00Z');

  const preview = await shop.run('record', '--dry-run', '--list-trivial');
  expect(preview.stdout).toMatch(/left out \(typo\) {2}Fix typo[^]*4 would be recorded\n {2}2 left out/);
  expect((await shop.json('record', '--limit', '1')).counts.recorded).toBe(1);
  expect((await shop.json('record')).counts).toMatchObject({ recorded: 3, known: 1 });
  expect(await ben.texts()).toEqual([
    'Größen in Bytes zählen',
    'Queue jobs in Postgres\n\nWe run it already.',
    'Raise the worker count',
    'Raise the worker count',
  ]);
  expect((await shop.json('show', first)).memory).toMatchObject({
    paths: odd.sort(),
    source: { repo: 'example.com/acme/shop' },
  });

  shop.commit('Cache prices for a minute');
  const shallow = homeOf(ben, 'Ben').repository('shop', `file://${shop.root}`, '--depth=1');
  expect((await shallow.run('record')).stdout).toContain('1 left out, as this shallow clone');
  shallow.git('fetch', '--unshallow');
  expect((await shallow.json('record')).counts).toMatchObject({ recorded: 1, known: 4 });
  for (const args of [['nowhere'], ['--since', 'lately']])
    expect((await shop.run('record', ...args)).code).toBe(2);
});

story('an amend, a rebase and a cherry-pick leave one record', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const home = homeOf(ana);
  const shop = home.repository();
  shop.commit('Initial commit');
  shop.git('branch', 'release');
  shop.git('checkout', '-b', 'retry');
  shop.commit('Retry uploads', ['upload.ts']);
  await shop.run('record');
  shop.commit('Give uploads three tries', ['upload.ts', 'upload.test.ts'], '--amend', '--reset-author');
  await shop.run('record');
  shop.git('checkout', 'main');
  shop.commit('Cache prices', ['prices.ts']);
  shop.git('rebase', 'main', 'retry');
  shop.git('worktree', 'add', '../other', 'release');
  const other = home.folder('other');
  other.git('cherry-pick', '-x', 'retry');
  await shop.run('record');
  await other.run('record');
  expect(await ana.texts()).toEqual(['Cache prices', 'Give uploads three tries']);
  expect((await records(ana)).map(({ source }) => source.repo)).toEqual(['shop', 'shop']);
});

story('the hook catches up after an outage, and links what the conversation decided', async () => {
  const { ana, ben } = await team('FULL', { ana: 'writer', ben: 'writer' });
  const { repository, home, env } = homeOf(ana);
  const shop = repository();
  shop.commit('Serve the catalogue');
  await expect.poll(async () => (await shop.run('install')).stdout).toContain('Your next commits are shared');

  let refused = 0;
  const down = await holdPort((socket) => void (refused++, socket.destroy()));
  env.LOREPOOL_URL = `http://127.0.0.1:${down.port}`;
  shop.commit('Cache prices', ['prices.ts']);
  await expect.poll(() => refused).toBeGreaterThan(0);
  await down.release();
  env.LOREPOOL_URL = daemon.url;

  // git counts whole seconds.
  await sleep(1000);
  const transcript = join(home, 'transcript.jsonl');
  const input = JSON.stringify({ session_id: 'one', transcript_path: transcript, cwd: shop.root });
  const editorHook = (event) => shop.start(process.execPath, [CLI, 'hook', event], { input });
  await editorHook('UserPromptSubmit');
  const own = shop.commit('Move the job queue', ['queue.ts']);
  const theirs = shop.commit('Mask the card field', ['card.ts'], '--author=Ben <ben@example.com>');
  writeFileSync(transcript, jsonLines(DECIDING));
  await editorHook('Stop');

  await expect.poll(() => ben.texts()).toEqual(['Cache prices', 'Mask the card field', 'Move the job queue']);
  const decisionsOf = async ({ call }, commit) => (await call('commit_get', { commit })).decisions;
  await expect.poll(() => decisionsOf(ana, own)).toHaveLength(2);
  expect((await shop.run('show', 'HEAD~')).stdout).toMatch(/Move the job queue[^]*queue\.ts[^]*Postgres/);
  expect([
    await decisionsOf(ben, own),
    await decisionsOf(ana, theirs),
    await decisionsOf(ana, shop.git('rev-parse', 'HEAD~2')),
  ]).toEqual([[], [], []]);
});

story('a log that is longer than one request is read to its end', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  const shop = homeOf(ana).repository();
  for (let times = 0; times < 201; times++) shop.git('commit', '--allow-empty', '-m', 'wip');
  shop.commit('Cache prices for a minute');
  expect(await shop.json('record')).toMatchObject({ commits: 202, counts: { recorded: 1 } });
});
