import type { Log } from '@lorepool/contract/light';
import type { ModelOptions, Progress } from '@lorepool/models';
import { MultiBar, Presets } from 'cli-progress';
import { modelsFolder, setting } from '../folders';
import { bundledFile } from '../package-files';

const MEGABYTE = 1e6;

export function modelOptions(log: Log): ModelOptions {
  return {
    cacheFolder: modelsFolder(),
    hubUrl: (setting('HF_ENDPOINT') ?? 'https://huggingface.co').replace(/\/+$/, ''),
    judgeGraphFile: bundledFile('judge.onnx'),
    workerFile: bundledFile('model-worker.js'),
    showProgress: progressBars(),
    log,
  };
}

/** The models download side by side, so their bars share one display. */
function progressBars(): ModelOptions['showProgress'] {
  let display: MultiBar | undefined;
  let running = 0;
  return (label, totalBytes): Progress => {
    const format = 'Downloading {bar} {value}/{total} MB  {label}';
    display ??= new MultiBar(
      { format, barsize: 20, noTTYOutput: true, notTTYSchedule: 5000, linewrap: true },
      Presets.legacy,
    );
    const bar = display.create(Math.ceil(totalBytes / MEGABYTE), 0, { label });
    let done = 0;
    running += 1;
    return {
      advance: (bytes) => bar.update(Math.ceil((done += bytes) / MEGABYTE)),
      finish(): void {
        if (--running > 0) return;
        display?.stop();
        display = undefined;
      },
    };
  };
}
