import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';

const LARGE_BYTES = 10e6;
const UNFINISHED = '.part';
const ABANDONED_AFTER_MS = 60 * 60_000;

/** A large file is read again only if it has changed, or every start would read 1.7 GB. */
export async function hashOf(path: string, { afresh = false } = {}): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  const { size, mtimeMs, ctimeMs } = await stat(path);
  const [note, state] = [`${path}.checked`, `${size} ${mtimeMs} ${ctimeMs} `];
  const noted = await readFile(note, 'utf8').catch(() => '');
  if (!afresh && noted.startsWith(state)) return noted.slice(state.length);

  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash);
  const digest = hash.digest('hex');
  // The cache may be read-only.
  if (size >= LARGE_BYTES && noted !== state + digest)
    await writeWhole(note, (part) => writeFile(part, state + digest)).catch(() => undefined);
  return digest;
}

/** Several processes may fill one cache at once, and any may be killed: none ever sees half a file. */
export async function writeWhole(path: string, write: (part: string) => Promise<void>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await removeAbandonedParts(dirname(path));
  const part = `${path}.${randomUUID()}${UNFINISHED}`;
  try {
    await write(part);
    await rename(part, path);
  } finally {
    await rm(part, { force: true });
  }
}

async function removeAbandonedParts(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((entry) => entry.endsWith(UNFINISHED))) {
    const found = await stat(join(folder, name)).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > ABANDONED_AFTER_MS)
      await rm(join(folder, name), { force: true });
  }
}
