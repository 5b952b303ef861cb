import { hash } from 'node:crypto';

/** The daemon takes it from the text that it gets, so that no client can pass one file off as another. */
export function hashOf(text: string): string {
  return hash('sha256', text).slice(0, 32);
}

export function fingerprintOf(files: { path: string; hash: string }[]): string {
  const rows = files.map((file) => `${file.hash} ${file.path}`);
  return hashOf(rows.sort().join('\n'));
}
