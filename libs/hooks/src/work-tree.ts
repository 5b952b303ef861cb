import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { askGit } from '@lorepool/client';
import { idKeyer } from './keyed-ids';

/** Tells the daemon that a conversation and a commit were in the same work tree, and not which that is. */
export async function workTreeId(folder: string): Promise<string | undefined> {
  const root = await askGit(folder, 'rev-parse', '--show-toplevel');
  // A home folder that is kept in git is no project.
  return root && realpathSync(root) !== realpathSync(homedir()) ? idKeyer()(realpathSync(root)) : undefined;
}
