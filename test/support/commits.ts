import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { CLI } from './daemon';
import { launch, temporaryFolder } from './processes';

/** A home folder with git settings of its own. Nothing of the developer's reaches it. */
export function gitHome(settings = {}, name = 'Ana Lopez') {
  const home = realpathSync(temporaryFolder());
  onTestFinished(() => rmSync(home, { recursive: true, force: true, maxRetries: 10 }));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_EDITOR: 'true',
    ...settings,
  };
  const email = `${name.split(' ')[0].toLowerCase()}@example.com`;
  writeFileSync(
    join(home, '.gitconfig'),
    `[user]\nname = ${name}\nemail = ${email}\n[init]\ndefaultBranch = main\n`,
  );

  function folder(name) {
    const root = join(home, name);
    const git = (...args) =>
      execFileSync('git', args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).trim();
    const start = (command, args, options) => launch(command, args, { cwd: root, env, ...options }).ended;
    let written = 0;
    function write(path, content, mode = undefined) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content, { mode });
    }
    function commit(message, files = ['app.ts'], ...flags) {
      for (const path of files) write(path, `${name} ${message} ${(written += 1)}\n`);
      git('add', '-A');
      git('commit', '--allow-empty', '-m', message, ...flags);
      return git('rev-parse', 'HEAD');
    }
    const run = (...args) => start(process.execPath, [CLI, 'commits', ...args]);
    const json = async (...args) => JSON.parse((await run(...args, '--json')).stdout);
    return { root, git, start, write, commit, run, json };
  }

  function repository(name = 'shop', origin = undefined, ...flags) {
    execFileSync('git', origin ? ['clone', ...flags, origin, name] : ['init', name], {
      cwd: home,
      env,
      stdio: 'pipe',
    });
    return folder(name);
  }
  return { home, env, folder, repository };
}
