import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS, systemErrorCode } from '@lorepool/contract/light';
import { decodeText, sourceLines } from '@lorepool/documents/light';
import { isProse } from '../languages';
import { reasonByName, type Reason } from './skipped';

/** Nobody writes code whose lines are this long on average. */
const MINIFIED_LINE = 300;

/** The text is the same whatever its BOM, encoding and line endings. Undefined for a file that is not there. */
export function readSource(
  root: string,
  path: string,
  realFolders: Set<string>,
): { text: string } | { reason: Reason } | undefined {
  const file = join(root, path);
  const byName = path.length > LIMITS.codePathLength ? 'odd name' : reasonByName(path);
  let bytes: Buffer;
  try {
    const stats = lstatSync(file);
    if (byName) return { reason: byName };
    // What a link leads to within the repository is indexed under its own name.
    if (stats.isSymbolicLink() || !isReal(dirname(file), realFolders)) return { reason: 'link' };
    if (!stats.isFile()) return { reason: stats.isDirectory() ? 'submodule' : 'binary' };
    if (stats.size > LIMITS.codeFileBytes) return { reason: 'too large' };
    bytes = readFileSync(file);
  } catch (error) {
    return ['ENOENT', 'ENOTDIR'].includes(systemErrorCode(error) ?? '')
      ? undefined
      : { reason: 'unreadable' };
  }

  const decoded = decodeText(bytes);
  if (decoded.includes('\0')) return { reason: 'binary' };
  if (decoded.includes('\uFFFD') && !isUtf8(bytes)) return { reason: 'not UTF-8' };
  const lines = sourceLines(decoded);
  const text = lines.join('\n').trimEnd();
  const isMinified = text.length > MINIFIED_LINE * Math.max(3, lines.length) && !isProse(path);
  return isMinified ? { reason: 'minified' } : { text };
}

/** Whether no link leads to it. `known` saves asking again for each of its files. */
function isReal(folder: string, known: Set<string>): boolean {
  if (!known.has(folder) && realpathSync.native(folder) === folder) known.add(folder);
  return known.has(folder);
}
