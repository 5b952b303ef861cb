import { createHash } from 'node:crypto';

/** The daemon takes it from the text that it gets, so that no client can pass one file off as another. */
export function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

export function fingerprintOf(files: { path: string; hash: string }[]): string {
  const rows = files.map(({ path, hash }) => `${hash} ${path}`);
  return hashOf(rows.sort().join('\n'));
}
