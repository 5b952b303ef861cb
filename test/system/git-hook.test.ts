// The git hook beside other hooks, with a stand-in for lorepool that notes each start. With a daemon it is in the stories.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { gitHome } from '../support/commits';
import { SILENT } from '../support/hooks';
import { holdPort } from '../support/processes';

const linesOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : []);
const commitIn = ({ start }) => start('git', ['commit', '--quiet', '--allow-empty', '-m', 'Retry uploads']);

function laptop() {
  const made = gitHome();
  mkdirSync(join(made.home, '.lorepool/bin'), { recursive: true });
  const standIn = '#!/bin/sh\n[ "$1" != hook ] || basename "$PWD" >> ~/started\n';
  writeFileSync(join(made.home, '.lorepool/bin/lorepool'), standIn, { mode: 0o755 });
  return {
    ...made,
    started: () => linesOf(join(made.home, 'started')),
    ran: () => linesOf(join(made.home, 'ran')),
  };
}

/** Every file, link and mode that an install may touch. */
function snapshot(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => /hooks|husky|\.git.config$/.test(path))
    .sort()
    .map((path) => {
      const [file, entry] = [join(folder, path), lstatSync(join(folder, path))];
      return [
        path,
        entry.mode,
        entry.isSymbolicLink() ? readlinkSync(file) : entry.isFile() && readFileSync(file, 'latin1'),
      ];
    });
}

const HOOK = '.git/hooks/post-commit';
const husky = (shop, bin, ...args) => shop.start(process.execPath, [resolve('node_modules', bin), ...args]);

test.for([
  ['no hook', [], () => undefined],
  [
    'a script that ends in exit',
    ['post-commit'],
    ({ write }) =>
      write(
        HOOK,
        Buffer.from('#!/bin/sh -e\n# größe\nbasename "$0" >> ~/ran\nwait\nexit 0', 'latin1'),
        0o750,
      ),
  ],
  [
    'a Node script',
    ['node'],
    ({ write }) =>
      write(
        HOOK,
        "#!/usr/bin/env node\nrequire('fs').appendFileSync(process.env.HOME + '/ran', 'node\\n')",
        0o755,
      ),
  ],
  ['a script that is switched off', [], ({ write }) => write(HOOK, '#!/bin/sh\necho off >> ~/ran\n', 0o644)],
  [
    'a link to a script that goes by its name and neighbours',
    ['post-commit'],
    ({ write, root }) => {
      write('.git/hooks/helper', 'basename "$0" >> ~/ran\n');
      write('tools/dispatch', '#!/bin/sh\n. "$(dirname "$0")/helper"\n', 0o755);
      symlinkSync('../../tools/dispatch', join(root, HOOK));
    },
  ],
  [
    'core.hooksPath',
    ['own'],
    ({ write, git }) => {
      write('.githooks/post-commit', '#!/usr/bin/env bash\nexec echo own >> ~/ran\n', 0o755);
      git('config', 'core.hooksPath', '.githooks');
    },
  ],
  [
    'husky 8',
    ['husky'],
    async (shop) => {
      await husky(shop, 'husky-8/lib/bin.js', 'install');
      await husky(shop, 'husky-8/lib/bin.js', 'add', '.husky/post-commit', 'echo husky >> ~/ran');
    },
  ],
  [
    'husky 9',
    ['husky'],
    async (shop) => {
      await husky(shop, 'husky/bin.js');
      shop.write('.husky/post-commit', 'echo husky >> ~/ran');
    },
  ],
])('beside %s, both run once, and removing restores it', async ([, expected, setUp]) => {
  const { repository, started, ran } = laptop();
  const shop = repository();
  await setUp(shop);
  const before = snapshot(shop.root);
  expect((await shop.json('install')).changed).toBe(true);
  const installed = snapshot(shop.root);
  expect((await shop.json('install')).changed).toBe(false);
  expect(snapshot(shop.root)).toEqual(installed);

  expect(await commitIn(shop)).toEqual(SILENT);
  await expect.poll(started).toEqual(['shop']);
  expect(ran()).toEqual(expected);
  await shop.run('uninstall');
  expect(snapshot(shop.root)).toEqual(before);
  expect(started()).toEqual(['shop']);
});

test("husky's script outlives a reinstall, and does nothing for a teammate", async () => {
  const [ana, ben] = [laptop(), laptop()];
  const shop = ana.repository();
  await husky(shop, 'husky/bin.js');
  await shop.run('install');
  await husky(shop, 'husky/bin.js');
  shop.commit('Share the hook');
  await expect.poll(ana.started).toEqual(['shop']);
  expect(shop.git('show', 'HEAD:.husky/post-commit')).not.toContain(ana.home);

  const clone = ben.repository('clone', shop.root);
  await husky(clone, 'husky/bin.js');
  expect(await commitIn(clone)).toEqual(SILENT);
  await shop.run('uninstall');
  expect(shop.git('status', '--short')).toBe('');
  expect(ben.started()).toEqual([]);
});

test('a global hook records only where it was installed, and goes with the last of those', async () => {
  const { repository, home, started } = laptop();
  const [shop, site, diary] = ['shop', 'site', 'diary'].map((name) => repository(name));
  shop.git('config', '--global', 'core.hooksPath', '~/hooks');
  for (const one of [shop, site]) await one.run('install');
  await shop.run('uninstall');
  for (const one of [diary, shop, site]) await commitIn(one);
  await expect.poll(started).toEqual(['site']);
  await site.run('uninstall');
  expect(readdirSync(join(home, 'hooks'))).toEqual([]);
});

test('a rebase starts nothing', async () => {
  const { repository, started } = laptop();
  const shop = repository();
  for (const name of ['one', 'two', 'three']) shop.commit(name, [name]);
  await shop.run('install');
  // The pause keeps the rebase going until the last hook has looked.
  shop.git('rebase', '--force-rebase', '--exec', 'sleep 1', 'HEAD~2');
  expect(started()).toEqual([]);
});

test('a commit does not notice a mute daemon, a missing token or a missing lorepool', async () => {
  const sockets = [];
  const mute = await holdPort((socket) => sockets.push(socket));
  onTestFinished(mute.release);
  const { repository, home, env } = gitHome();
  const shop = repository();
  const url = `http://127.0.0.1:${mute.port}`;
  const failure = join(home, '.lorepool/hook-failure.json');
  expect((await shop.run('install')).stdout).toContain('No token is set');

  writeFileSync(join(home, '.lorepool/login.json'), JSON.stringify({ url, token: 'lore_personal' }));
  expect(await commitIn(shop)).toEqual(SILENT);
  await expect.poll(() => existsSync(failure) && readFileSync(failure, 'utf8')).toContain('No token is set');
  expect(sockets).toEqual([]);

  Object.assign(env, { LOREPOOL_URL: url, LOREPOOL_TOKEN: 'lore_agent' });
  expect(await commitIn(shop)).toEqual(SILENT);
  // The commit is over, and the hook is still there to wait for its answer.
  await expect.poll(() => sockets.filter(({ destroyed }) => !destroyed)).toHaveLength(1);
  sockets[0].destroy();
  await expect.poll(() => readFileSync(failure, 'utf8')).toContain('No answer');

  rmSync(join(home, '.lorepool'), { recursive: true });
  expect(await commitIn(shop)).toEqual(SILENT);
});
