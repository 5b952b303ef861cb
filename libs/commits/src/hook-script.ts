// Puts lorepool's lines into a post-commit script, or in front of one, and takes them out again.
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { quote } from 'shlex';

const [START, END] = ['# lorepool: start', '# lorepool: end'];

/**
 * It names no machine, so that it can be committed. All of it runs in the background of a subshell that has let go
 * of git's output, so that neither git, a `wait` nor whoever reads that output waits for it.
 */
const LINES = `${START}. It records commits only in clones where \`lorepool commits install\` was run.
(
  exec </dev/null >/dev/null 2>&1
  trap '' HUP
  [ "$(git config --local --get lorepool.commits)" = true ] &&
    [ ! -d "$(git rev-parse --git-path rebase-merge)" ] &&
    [ ! -d "$(git rev-parse --git-path rebase-apply)" ] &&
    PATH="$HOME/.lorepool/bin:$PATH" lorepool hook post-commit &
) || true
${END}
`;
const OUR_LINES = new RegExp(`^${START}[^]*?^${END}(?:\\r?\\n|$)`, 'm');
const NEW_SCRIPT = '#!/bin/sh\n# Made by `lorepool commits install`.\n';
const RUNS_FORMER = /^former=.*\.before-lorepool.*\n.*\n/m;

const SHELL = /^#!\s*\S*\/(?:env\s+)?(?:ba|da|k|z)?sh(?: [^\r\n]*)?\n/;
/** husky 5 to 8 runs the script a second time from this line, and so would run twice what stands above it. */
const UP_TO_HUSKY = /^[^]*?^\. .*\/_\/husky\.sh"?\n/m;
/** husky 4 and yorkie write such a script anew at each install, and leave any other alone. */
const REGENERATED = /^# ?(?:husky|yorkie)\b/m;

export interface Script {
  file: string;
  /** husky 9 gives the file to `sh`, whatever its mode and first line. */
  isRunByShell: boolean;
}

export const holdsLines = (text: string | undefined): boolean => OUR_LINES.test(text ?? '');

/** Byte for byte, in any encoding. Undefined for a link, whose target is not ours to change. */
export function readScript(file: string): string | undefined {
  return lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'latin1') : undefined;
}

/** Returns where the script that was there has gone, if it had to move. */
export function addLines({ file, isRunByShell }: Script): string | undefined {
  const [entry, text] = [lstatSync(file, { throwIfNoEntry: false }), readScript(file)];
  const isEnabled = isRunByShell || process.platform === 'win32' || ((entry?.mode ?? 0) & 0o100) !== 0;
  if (text !== undefined && (isRunByShell || (isEnabled && SHELL.test(text) && !REGENERATED.test(text)))) {
    // At the top, as the script may end in `exit` or `exec`.
    const head = (UP_TO_HUSKY.exec(text) ?? /^#!.*\r?\n/.exec(text))?.[0] ?? '';
    writeFileSync(file, head + LINES + text.slice(head.length), 'latin1');
    return undefined;
  }
  mkdirSync(dirname(file), { recursive: true });
  const former = entry && moveAside(file);
  const runsFormer =
    former &&
    `former="$(dirname "$0")"/${quote(`../${basename(dirname(former))}/${basename(file)}`)}\n` +
      (isRunByShell
        ? '[ ! -f "$former" ] || exec sh -e "$former" "$@"\n'
        : '[ ! -x "$former" ] || exec "$former" "$@"\n');
  writeFileSync(file, NEW_SCRIPT + LINES + (runsFormer ?? ''), { mode: 0o755 });
  return former;
}

export function removeLines(file: string): void {
  const rest = (readScript(file) ?? '').replace(OUR_LINES, '');
  // What its user has added since stays, and with it the way to the former script.
  if (rest.replace(RUNS_FORMER, '') !== NEW_SCRIPT) return writeFileSync(file, rest, 'latin1');
  rmSync(file);
  const former = formerPlace(file);
  if (!RUNS_FORMER.test(rest) || lstatSync(former, { throwIfNoEntry: false }) === undefined) return;
  renameSync(former, file);
  const rests = readdirSync(dirname(former), { withFileTypes: true });
  if (rests.every((entry) => entry.isSymbolicLink())) rmSync(dirname(former), { recursive: true });
}

const formerPlace = (file: string): string => join(`${dirname(file)}.before-lorepool`, basename(file));

/** A script finds its task by its name, and its files by its folder. So it keeps its name, depth and neighbours. */
function moveAside(file: string): string {
  const [folder, former] = [dirname(file), formerPlace(file)];
  if (lstatSync(dirname(former), { throwIfNoEntry: false }))
    throw new Error(`${dirname(former)} is left from an earlier install, and may hold a script of yours`);
  mkdirSync(dirname(former));
  for (const name of readdirSync(folder).filter(
    (name) => name !== basename(file) && !name.endsWith('.sample'),
  ))
    symlinkSync(join('..', basename(folder), name), join(dirname(former), name));
  renameSync(file, former);
  return former;
}
