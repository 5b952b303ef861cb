import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { followBatch, gather, send } from '@lorepool/importing';
import { expect, onTestFinished } from 'vitest';
import { lorepool } from './daemon';
import { temporaryFolder } from './processes';
import { daemon } from './team';

/** A temporary folder. `write` deletes the files that it is given null for. */
export function folderWith(files = {}) {
  const root = realpathSync(temporaryFolder());
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const at = (path = '.') => join(root, path);
  const write = (changes) => {
    for (const [path, text] of Object.entries(changes)) {
      mkdirSync(dirname(at(path)), { recursive: true });
      if (text === null) rmSync(at(path));
      else writeFileSync(at(path), text);
    }
  };
  const git = (...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false', ...args],
      {
        cwd: root,
        stdio: 'pipe',
      },
    );
  const commit = (changes, date = '2025-03-01T10:00:00Z') => {
    write(changes);
    git('add', '-A');
    git('commit', '--allow-empty', '-m', 'Change', '--date', date);
  };
  write(files);
  return { root, at, write, git, commit };
}

export function repositoryWith(files) {
  const repository = folderWith();
  repository.git('init', '-b', 'main');
  repository.git('remote', 'add', 'origin', 'git@forge.example:acme/shop.git');
  repository.commit(files);
  return repository;
}

export const list = (title, ...items) => `# ${title}\n\n${items.map((item) => `- ${item}\n`).join('')}`;

/** What `lorepool import` does, without the time that its start takes. Gives the first batch. */
export async function importAs({ call }, pool, paths, options = {}) {
  const known = async () => (await call('import_list', { pool })).sources;
  const { uploads, notices } = await gather([paths].flat(), { ...options, known });
  const sent = [];
  for (const upload of uploads) sent.push(await send(upload, { ...options, call, pool }));
  expect(sent.map(({ batch }) => batch.error).filter(Boolean)).toEqual([]);
  const [{ batch, changes, notices: remarks }] = sent;
  return { ...batch, changes, notices, remarks, changed: changesIn(batch) };
}

export async function changeBatch({ call }, operation, id) {
  const batch = await followBatch((await call(operation, { id })).batch, { call });
  return { ...batch, changed: changesIn(batch) };
}

const changesIn = ({ counts }) => Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));

export async function memoriesOf({ call }, pool, more) {
  return (await call('memory_list', { pool, limit: 200, ...more })).memories.reverse();
}

export const commandAs = ({ token }, args, url = daemon.url) =>
  lorepool(args, { env: { LOREPOOL_URL: url, LOREPOOL_TOKEN: token } });
