import { randomBytes } from 'node:crypto';
import { createWriteStream, rmSync } from 'node:fs';
import { access, constants, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { describeError, LoreError } from '@lorepool/contract/light';
import { checkArchive, type Contents } from '@lorepool/store';

/** Most of an archive is the digits of vectors, on which a higher level spends much time for little. */
const GZIP_LEVEL = 1;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** In a folder, the file is named after the time. */
export async function chooseFile(path: string, force: boolean): Promise<string> {
  const statOf = (name: string): Promise<Awaited<ReturnType<typeof stat>> | undefined> =>
    stat(name).catch(() => undefined);
  if (path === '-') throw unusable(path, 'a backup is read back to check it, so it needs a file');
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  const isFolder = /[\\/]$/.test(path) || (await statOf(path))?.isDirectory();
  const file = resolve(isFolder ? join(path, `lorepool-${time}.jsonl.gz`) : path);

  const existing = await statOf(file);
  if (existing && !existing.isFile()) throw unusable(file, 'it is not a regular file');
  if (existing && !force) {
    throw new LoreError('already_exists', `${file} exists.`, {
      hint: 'Choose another name, or add --force to replace it once the new backup is whole.',
    });
  }
  await access(dirname(file), constants.W_OK).catch((cause: unknown) => {
    throw unusable(file, describeError(cause));
  });
  return file;
}

/** The file gets its name only once it is on the disk and has been read back whole. */
export async function writeArchive(file: string, text: AsyncIterable<string | Buffer>): Promise<Contents> {
  const partial = `${file}.${randomBytes(4).toString('hex')}.partial`;
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(partial, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, abandon);
  try {
    const output = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
    await pipeline(text, createGzip({ level: GZIP_LEVEL }), output);
    const contents = await checkArchive(partial);
    await rename(partial, file);
    await syncFolder(dirname(file));
    return contents;
  } catch (cause) {
    if (!(cause instanceof LoreError)) throw unusable(file, describeError(cause));
    if (cause.code !== 'invalid_input') throw cause;
    throw new LoreError('unavailable', 'The backup broke off before its end.', {
      hint: 'No backup was made. See whether the daemon has stopped, and try again.',
      cause,
    });
  } finally {
    await rm(partial, { force: true });
    for (const signal of SIGNALS) process.off(signal, abandon);
  }
}

/** So that the new name outlives a power cut. Not every system can do it. */
async function syncFolder(path: string): Promise<void> {
  await open(path)
    .then((folder) => folder.sync().finally(() => folder.close()))
    .catch(() => undefined);
}

function unusable(file: string, reason: string): LoreError {
  return new LoreError('setup', `${file} cannot be written: ${reason}.`, {
    hint: 'No backup was made. Name a file in a folder that exists, that this user may write to, and that has room.',
  });
}
