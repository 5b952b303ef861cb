import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { askGit, isWithin, laptopFile } from '@lorepool/client';
import { describeError, LoreError } from '@lorepool/contract/light';
import { addLines, holdsLines, readScript, removeLines, type Script } from './hook-script';
import { digestOf } from './log';
import { gitPath } from './repository';
import { isSwitchedOn, switchOff, switchOn } from './settings';

export interface HookReport {
  file: string;
  changed: boolean;
  notes: string[];
}

export async function installHook(root: string, pool: string | undefined): Promise<HookReport> {
  const [script, clone] = [await findScript(root), await gitFolder(root)];
  const { file } = script;
  const isThere = existsSync(file) && holdsLines(readFileSync(file, 'latin1'));
  const former = isThere ? undefined : changing(file, () => addLines(script));
  const place = placeOf(file, root, clone);
  if (place === 'outside') saveUsers(file, [...usersOf(file), clone]);
  const switched = await switchOn(root, pool);

  const awaitsHusky = place === 'clone' && existsSync(join(root, '.husky'));
  const notes = [
    former && `The script that was there is now ${former}, and still runs.`,
    !isThere &&
      place === 'work tree' &&
      'You can commit it. It does nothing for teammates until they install it too.',
    !isThere &&
      place === 'outside' &&
      'Other repositories may share this script. It records only where it was installed.',
    awaitsHusky &&
      'husky is not set up in this clone yet, and will replace this hook. Install it again then.',
  ];
  return { file, changed: switched || !isThere, notes: notes.filter((note) => typeof note === 'string') };
}

export async function uninstallHook(root: string): Promise<HookReport> {
  const [{ file }, clone] = [await findScript(root), await gitFolder(root)];
  const report: HookReport = { file, changed: await switchOff(root), notes: [] };
  // The clone's own too, as core.hooksPath may have been set since.
  for (const script of new Set([file, join(realFolder(join(clone, 'hooks')), 'post-commit')])) {
    if (!holdsLines(readScript(script))) continue;
    const others: string[] = [];
    for (const user of usersOf(script)) if (user !== clone && (await isSwitchedOn(user))) others.push(user);
    saveUsers(script, others);
    const isCommitted =
      placeOf(script, root, clone) === 'work tree' &&
      holdsLines(
        await askGit(root, 'cat-file', 'blob', `HEAD:${relative(root, script).replaceAll('\\', '/')}`),
      );
    if (isCommitted || others.length > 0) {
      report.notes.push(
        `Its lines stay in ${script} for ${isCommitted ? 'teammates' : 'other repositories'}, and do nothing here.`,
      );
    } else {
      changing(script, () => removeLines(script));
      report.changed = true;
    }
  }
  return report;
}

async function findScript(root: string): Promise<Script> {
  const hooks = await gitPath(root, 'hooks');
  if (existsSync(hooks) && !statSync(hooks).isDirectory()) {
    throw new LoreError('setup', `git runs no hooks here, as ${hooks} is not a folder.`, {
      hint: 'Correct core.hooksPath, or use `lorepool commits record` without a hook.',
    });
  }
  // husky 9 writes `.husky/_` anew at each install, and runs the scripts in the folder above.
  const isRunByShell =
    basename(hooks) === '_' && (existsSync(join(hooks, 'h')) || basename(dirname(hooks)) === '.husky');
  return { file: join(realFolder(isRunByShell ? dirname(hooks) : hooks), 'post-commit'), isRunByShell };
}

const realFolder = (folder: string): string => (existsSync(folder) ? realpathSync(folder) : folder);

/** The one that all worktrees share. */
async function gitFolder(root: string): Promise<string> {
  return realFolder(resolve(root, dirname(await gitPath(root, 'config'))));
}

function placeOf(file: string, root: string, clone: string): 'clone' | 'work tree' | 'outside' {
  if (isWithin(clone, file)) return 'clone';
  return isWithin(root, file) ? 'work tree' : 'outside';
}

function changing<Result>(file: string, change: () => Result): Result {
  try {
    return change();
  } catch (cause) {
    throw new LoreError('setup', `${file} cannot be changed: ${describeError(cause)}.`, {
      hint: 'Correct that, and run this again.',
    });
  }
}

const usersFile = (script: string): string => laptopFile('git-hooks', digestOf(script));

/** The clones that rely on a script outside them. */
function usersOf(script: string): string[] {
  return existsSync(usersFile(script)) ? readFileSync(usersFile(script), 'utf8').split('\0') : [];
}

function saveUsers(script: string, clones: string[]): void {
  if (clones.length === 0) return rmSync(usersFile(script), { force: true });
  mkdirSync(dirname(usersFile(script)), { recursive: true, mode: 0o700 });
  writeFileSync(usersFile(script), [...new Set(clones)].join('\0'));
}
