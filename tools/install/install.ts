// The two ways of docs/hosting.md. Each takes an empty folder, and returns the path of the command.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, type Environment } from './run';

export async function installTarball(tarball: string, folder: string, env: Environment): Promise<string> {
  await run('npm', ['install', '--global', '--prefix', folder, tarball], folder, env);
  return join(folder, 'bin/lorepool');
}

/** Into a project, because `npm install --global` gives a git dependency's build no devDependencies. */
export async function installFromGit(url: string, folder: string, env: Environment): Promise<string> {
  writeFileSync(join(folder, 'package.json'), '{}\n');
  await run('npm', ['install', url], folder, env);
  return join(folder, 'node_modules/.bin/lorepool');
}

export async function pack(source: string, folder: string, env: Environment): Promise<string> {
  const printed = await run('npm', ['pack', source], folder, env);
  return join(folder, printed.split('\n').at(-1) ?? '');
}
