import { copyFile, mkdir, open } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeError, LoreError } from '@lorepool/contract/light';
import type { ModelFile, ModelSpec } from './catalogue';
import { download } from './download';
import { folderOf, graphsOf, placeOf, type ModelFolders } from './layout';
import { hashOf, writeWhole } from './whole-files';

const LOCK_POLL_MS = 250;

export interface Progress {
  advance: (bytes: number) => void;
  finish: () => void;
}

export interface ModelSource extends ModelFolders {
  hubUrl: string;
  showProgress: (label: string, totalBytes: number) => Progress;
}

/** Makes the model's folder whole and returns it. With a whole one, no request is made and nothing need be written. */
export async function fetchModel(
  spec: ModelSpec,
  source: ModelSource,
  signal?: AbortSignal,
): Promise<string> {
  const folder = folderOf(spec, source);
  try {
    if ((await missingFiles(spec, folder)).length > 0)
      await alone(folder, signal, () => downloadMissing(spec, source, signal));
    for (const { shipped, place } of graphsOf(spec, source)) {
      if ((await hashOf(place)) !== (await hashOf(shipped)))
        await writeWhole(place, (part) => copyFile(shipped, part));
    }
    return folder;
  } catch (cause) {
    throw new LoreError('unavailable', `Could not download ${spec.repository}: ${describeError(cause)}.`, {
      hint: `Check that ${source.hubUrl} can be reached (HTTPS_PROXY names a proxy) and ${source.cacheFolder} written, or set LOREPOOL_MODELS to a folder that \`lorepool models pull\` has filled.`,
      cause,
    });
  }
}

async function missingFiles(spec: ModelSpec, folder: string): Promise<ModelFile[]> {
  const missing: ModelFile[] = [];
  for (const file of spec.files)
    if ((await hashOf(placeOf(folder, file))) !== file.sha256) missing.push(file);
  return missing;
}

/** Copies that start together share one download. The kernel holds the lock, so it ends with its process. */
async function alone(
  folder: string,
  signal: AbortSignal | undefined,
  work: () => Promise<void>,
): Promise<void> {
  const { tryLock } = await import('fs-native-extensions');
  await mkdir(folder, { recursive: true });
  const lock = await open(join(folder, 'lock'), 'a');
  try {
    while (!tryLock(lock.fd)) await sleep(LOCK_POLL_MS, undefined, { signal });
    await work();
  } finally {
    await lock.close();
  }
}

async function downloadMissing(spec: ModelSpec, source: ModelSource, signal?: AbortSignal): Promise<void> {
  const folder = folderOf(spec, source);
  const missing = await missingFiles(spec, folder);
  const totalBytes = missing.reduce((sum, { bytes }) => sum + bytes, 0);
  // Only now, as undici takes long to load.
  const hub = (await import('./hub')).openHub(signal);
  let progress: Progress | undefined;
  try {
    for (const file of missing) {
      let shown = 0;
      await download({
        file,
        hub,
        url: `${source.hubUrl}/${spec.repository}/resolve/${spec.commit}/${file.path}`,
        place: placeOf(folder, file),
        onBytes(total) {
          (progress ??= source.showProgress(spec.repository, totalBytes)).advance(total - shown);
          shown = total;
        },
      });
    }
  } finally {
    progress?.finish();
    await hub.close();
  }
}
