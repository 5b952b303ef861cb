// Reads commits. Each format is spelled out, as a user's settings change git's defaults.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { git } from '@lorepool/client';

export interface Commit {
  hash: string;
  parents: string[];
  author: string;
  email: string;
  committerEmail: string;
  /** In seconds. */
  authoredAt: number;
  committedAt: number;
  subject: string;
  message: string;
  /** What the reflog says of it, where that was read. */
  action: string;
}

export interface Changes {
  files: string[];
  /** The same for two commits that turn the same contents into the same. */
  digest: string;
}

const FIELDS = ['%H', '%P', '%aN', '%ae', '%ce', '%at', '%ct', '%s', '%B', '%gs'];
/** The end of the year 9999. */
const LAST_SECOND = 253_402_300_799;

export async function readLog(root: string, args: string[], input?: string): Promise<Commit[]> {
  const format = ['-z', '--no-show-signature', '--encoding=UTF-8', `--format=${FIELDS.join('%x00')}`];
  const fields = split(await git(root, ['log', ...format, ...args, '--'], input));
  return Array.from({ length: Math.floor(fields.length / FIELDS.length) }, (_, index) => {
    const [
      hash = '',
      parents = '',
      author = '',
      email = '',
      committer = '',
      authored,
      committed,
      subject = '',
      message = '',
      action = '',
    ] = fields.slice(index * FIELDS.length, (index + 1) * FIELDS.length);
    return {
      hash,
      parents: parents.split(' ').filter(Boolean),
      author,
      email: email.toLowerCase(),
      committerEmail: committer.toLowerCase(),
      authoredAt: secondsOf(authored),
      committedAt: secondsOf(committed),
      subject,
      message,
      action,
    };
  });
}

export async function readCommits(root: string, hashes: string[]): Promise<Commit[]> {
  return hashes.length === 0 ? [] : readLog(root, ['--no-walk=unsorted', '--stdin'], asLines(hashes));
}

/** From trees alone, so that a partial clone fetches no contents. A rename is its two paths. */
export async function readChanges(root: string, hashes: string[]): Promise<(hash: string) => Changes> {
  const args = ['diff-tree', '--stdin', '-r', '--root', '-z', '--raw', '--no-renames', '--no-abbrev'];
  const fields = hashes.length === 0 ? [] : split(await git(root, args, asLines(hashes)));
  const entries = new Map<string, [blobs: string, path: string][]>();
  let current: [string, string][] = [];
  for (let at = 0; at < fields.length; at += 1) {
    const field = fields[at] ?? '';
    if (field.startsWith(':')) current.push([field, fields[(at += 1)] ?? '']);
    else entries.set(field, (current = []));
  }
  return (hash) => {
    const own = entries.get(hash) ?? [];
    return { files: own.map(([, path]) => path), digest: digestOf(own) };
  };
}

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 20);
}

/** git converts a message that names its encoding. Of other bytes that are not UTF-8, it assumes Latin-1 too. */
function split(output: Buffer): string[] {
  return output
    .toString('latin1')
    .split('\0')
    .map((field) => {
      const bytes = Buffer.from(field, 'latin1');
      return isUtf8(bytes) ? bytes.toString() : field;
    });
}

const asLines = (hashes: string[]): string => `${hashes.join('\n')}\n`;

const secondsOf = (field: string | undefined): number =>
  Math.min(Math.max(Number(field) || 0, 0), LAST_SECOND);
