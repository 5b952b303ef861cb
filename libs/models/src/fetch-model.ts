import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { describeError, LoreError } from '@lorepool/contract';
import type { ModelFile, ModelSpec } from './catalogue';

const UNFINISHED = '.part';
const ABANDONED_AFTER_MS = 60 * 60_000;

export interface Progress {
  advance: (bytes: number) => void;
  finish: () => void;
}

export interface ModelSource {
  cacheFolder: string;
  hubUrl: string;
  /** The judge's graph, which ships with lorepool. */
  judgeGraphFile: string;
  showProgress: (label: string, totalBytes: number) => Progress;
}

/** Makes the model's folder whole and returns it. With a whole one, no request is made. */
export async function fetchModel(spec: ModelSpec, source: ModelSource): Promise<string> {
  const folder = join(source.cacheFolder, spec.repository, spec.commit);
  const placeOf = (file: ModelFile): string => join(folder, file.savedAs ?? file.path);
  let progress: Progress | undefined;
  try {
    const missing: ModelFile[] = [];
    for (const file of spec.files) if ((await hashOf(placeOf(file))) !== file.sha256) missing.push(file);

    for (const file of missing) {
      const response = await fetch(`${source.hubUrl}/${spec.repository}/resolve/${spec.commit}/${file.path}`);
      if (!response.ok || response.body === null) throw new Error(`HTTP ${response.status} for ${file.path}`);
      progress ??= source.showProgress(
        spec.repository,
        missing.reduce((sum, { bytes }) => sum + bytes, 0),
      );
      const chunks = verified(response.body, file, progress);
      await writeWhole(placeOf(file), (part) => pipeline(chunks, createWriteStream(part)));
    }
    if (spec.task === 'judge')
      await placeGraph(source.judgeGraphFile, join(folder, 'onnx', `${spec.id}.onnx`));
    return folder;
  } catch (cause) {
    throw new LoreError('unavailable', `Could not download ${spec.repository}: ${describeError(cause)}.`, {
      hint: `Check that ${source.hubUrl} can be reached and ${source.cacheFolder} written, or set LOREPOOL_MODELS to a folder that holds the models.`,
      cause,
    });
  } finally {
    progress?.finish();
  }
}

async function hashOf(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash);
  return hash.digest('hex');
}

async function* verified(
  body: AsyncIterable<Uint8Array>,
  file: ModelFile,
  progress: Progress,
): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  for await (const chunk of body) {
    hash.update(chunk);
    progress.advance(chunk.length);
    yield chunk;
  }
  if (hash.digest('hex') !== file.sha256) throw new Error(`${file.path} came with the wrong SHA-256`);
}

async function placeGraph(shipped: string, place: string): Promise<void> {
  if (existsSync(place) && (await readFile(place)).equals(await readFile(shipped))) return;
  await writeWhole(place, (part) => copyFile(shipped, part));
}

/** Several processes may fill one cache at once, and any may be killed: none ever sees half a file. */
async function writeWhole(path: string, write: (part: string) => Promise<void>): Promise<void> {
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
