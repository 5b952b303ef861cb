import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** This code runs from the bundle, whose files all lie in `dist/`. */
export function bundledFile(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

export const VERSION = (
  JSON.parse(readFileSync(bundledFile('../package.json'), 'utf8')) as { version: string }
).version;
