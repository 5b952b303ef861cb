import type { Log } from '@lorepool/contract/light';
import type { ModelOptions } from '@lorepool/models';
import { modelsFolder, setting } from '../folders';
import { bundledFile } from '../package-files';
import { showProgress } from './status-display';

export function modelOptions(log: Log): ModelOptions {
  return {
    cacheFolder: modelsFolder(),
    hubUrl: (setting('HF_ENDPOINT') ?? 'https://huggingface.co').replace(/\/+$/, ''),
    judgeGraphFile: bundledFile('judge.onnx'),
    workerFile: bundledFile('model-worker.js'),
    showProgress,
    log,
  };
}
