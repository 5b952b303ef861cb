import { join, resolve } from 'node:path';
import type { LocalOptions } from '@lorepool/scan';
import { modelsFolder, hubUrl, resultsFolder } from '../../services/cli/src/folders';

export const BUILT = resolve(import.meta.dirname, '../../dist');

/** The models as the built command line runs them. */
export const MODEL_OPTIONS: LocalOptions = {
  cacheFolder: modelsFolder(),
  resultsFolder: resultsFolder(),
  hubUrl: hubUrl(),
  trainedFolder: join(BUILT, 'trained'),
  workerFile: join(BUILT, 'model-worker.js'),
  log: console.error,
  showProgress(label) {
    console.error(`Downloading ${label}`);
    return { advance: () => undefined, finish: () => undefined };
  },
};
