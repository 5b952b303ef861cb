import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ModelSpec } from './catalogue';
import { bytesKept } from './download';
import { folderOf, graphsOf, placeOf, preparedWeightsIn, type ModelFolders } from './layout';
import { hashOf } from './whole-files';

/** Only a `ready` model starts with no network, from a folder that cannot be written. */
export type ModelState = 'ready' | 'not prepared' | 'partly downloaded' | 'missing' | 'damaged';

/** With `afresh` it reads every byte, and otherwise trusts an earlier reading of a file that has not changed. */
export async function inspectModel(
  spec: ModelSpec,
  folders: ModelFolders,
  { afresh = false } = {},
): Promise<ModelState> {
  const folder = folderOf(spec, folders);
  const matches = async (place: string, expected: string | undefined): Promise<boolean | undefined> => {
    const found = await hashOf(place, { afresh });
    return found === undefined || expected === undefined ? undefined : found === expected;
  };

  const downloaded: (boolean | undefined)[] = [];
  for (const file of spec.files) downloaded.push(await matches(placeOf(folder, file), file.sha256));
  const prepared: (boolean | undefined)[] = [];
  for (const { shipped, place } of graphsOf(spec, folders))
    prepared.push(await matches(place, await hashOf(shipped)));
  if (spec.trained) {
    const weights = preparedWeightsIn(join(folder, 'onnx'), spec.id);
    prepared.push(await matches(weights, await readFile(`${weights}.sha256`, 'utf8').catch(() => undefined)));
  }

  if ([...downloaded, ...prepared].includes(false)) return 'damaged';
  if (!downloaded.includes(undefined)) return prepared.includes(undefined) ? 'not prepared' : 'ready';
  const isBegun =
    downloaded.includes(true) || spec.files.some((file) => bytesKept(placeOf(folder, file)) > 0);
  return isBegun ? 'partly downloaded' : 'missing';
}
