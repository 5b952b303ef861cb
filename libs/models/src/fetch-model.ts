import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { describeError, LoreError } from '@lorepool/contract/light';
import type { ModelFile, ModelSpec } from './catalogue';
import { hashOf, writeWhole } from './whole-files';

const PATIENCE_S = 20;

export interface Progress {
  advance: (bytes: number) => void;
  finish: () => void;
}

export interface ModelSource {
  cacheFolder: string;
  hubUrl: string;
  /** Holds the graphs that ship with lorepool. */
  trainedFolder: string;
  showProgress: (label: string, totalBytes: number) => Progress;
}

/** Makes the model's folder whole and returns it. With a whole one, no request is made. */
export async function fetchModel(
  spec: ModelSpec,
  source: ModelSource,
  signal?: AbortSignal,
): Promise<string> {
  const folder = join(source.cacheFolder, spec.repository, spec.commit);
  const placeOf = (file: ModelFile): string => join(folder, file.savedAs ?? file.path);
  let progress: Progress | undefined;
  try {
    const missing: ModelFile[] = [];
    for (const file of spec.files) if ((await hashOf(placeOf(file))) !== file.sha256) missing.push(file);

    for (const file of missing) {
      const response = await answerTo(
        `${source.hubUrl}/${spec.repository}/resolve/${spec.commit}/${file.path}`,
        signal,
      );
      if (!response.ok || response.body === null) throw new Error(`HTTP ${response.status} for ${file.path}`);
      progress ??= source.showProgress(
        spec.repository,
        missing.reduce((sum, { bytes }) => sum + bytes, 0),
      );
      const chunks = verified(response.body, file, progress);
      await writeWhole(placeOf(file), (part) => pipeline(chunks, createWriteStream(part)));
    }
    if (spec.trained)
      await placeGraphs(join(source.trainedFolder, spec.trained), join(folder, 'onnx'), spec.id);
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

/** Node 20's fetch may never settle when a server hangs up at once, and would then let the process end silently. */
async function answerTo(url: string, signal: AbortSignal | undefined): Promise<Response> {
  const tooLate = new AbortController();
  const timer = setTimeout(() => tooLate.abort(new Error(`no answer in ${PATIENCE_S} s`)), PATIENCE_S * 1000);
  try {
    return await fetch(url, { signal: AbortSignal.any([tooLate.signal].concat(signal ?? [])) });
  } finally {
    clearTimeout(timer);
  }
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

async function placeGraphs(shippedFolder: string, folder: string, id: string): Promise<void> {
  for (const name of ['prepare.onnx', 'read.onnx']) {
    const [shipped, place] = [join(shippedFolder, name), join(folder, `${id}.${name}`)];
    if ((await hashOf(place)) !== (await hashOf(shipped)))
      await writeWhole(place, (part) => copyFile(shipped, part));
  }
}
