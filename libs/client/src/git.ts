import { execFile } from 'node:child_process';
import { describeError, LoreError, systemErrorCode } from '@lorepool/contract/light';

export function git(folder: string, args: string[], input = ''): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = { cwd: folder, encoding: 'buffer', maxBuffer: Infinity, windowsHide: true } as const;
    const child = execFile('git', args, options, (cause, stdout, stderr) => {
      if (cause === null) return resolve(stdout);
      const why = systemErrorCode(cause) === 'ENOENT' ? 'it is not installed' : String(stderr).trim();
      const message = `git ${String(args[0])} failed: ${why.replace(/\.$/, '') || describeError(cause)}.`;
      reject(new LoreError('setup', message, { hint: 'lorepool reads the repository with git.', cause }));
    });
    // The exit code tells why git stopped reading.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** What git prints, without the last newline. Undefined if it fails, as it does for a setting that is not set. */
export function askGit(folder: string, ...args: string[]): Promise<string | undefined> {
  return git(folder, args).then(
    (output) => String(output).replace(/\n$/, ''),
    () => undefined,
  );
}

/** For a command that is given `-z`. */
export async function gitList(root: string, args: string[]): Promise<string[]> {
  return String(await git(root, args))
    .split('\0')
    .filter(Boolean);
}
