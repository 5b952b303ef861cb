// Where each of a model's files lies in the cache.
import { join } from 'node:path';
import type { ModelFile, ModelSpec } from './catalogue';

export interface ModelFolders {
  cacheFolder: string;
  /** Holds the graphs that ship with lorepool. */
  trainedFolder: string;
}

export const folderOf = (spec: ModelSpec, { cacheFolder }: ModelFolders): string =>
  join(cacheFolder, spec.repository, spec.commit);

export const placeOf = (folder: string, file: ModelFile): string => join(folder, file.savedAs ?? file.path);

/** They are copied beside the weights, which they name by a relative path. */
export function graphsOf(spec: ModelSpec, folders: ModelFolders): { shipped: string; place: string }[] {
  const { trained, id } = spec;
  if (trained === undefined) return [];
  return ['prepare.onnx', 'read.onnx'].map((name) => ({
    shipped: join(folders.trainedFolder, trained, name),
    place: join(folderOf(spec, folders), 'onnx', `${id}.${name}`),
  }));
}

export const preparedWeightsIn = (onnxFolder: string, id: string): string =>
  join(onnxFolder, `${id}.weights`);
