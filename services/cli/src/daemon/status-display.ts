// The daemon's standard error: log lines, and below them a bar for each download under way.
import type { Progress } from '@lorepool/models';
import { inline } from '@lorepool/report';
import { MultiBar, Presets } from 'cli-progress';

const MEGABYTE = 1e6;

let bars: MultiBar | undefined;
let downloads = 0;

export function logToStderr(line: string): void {
  const text = `lorepool: ${inline(line)}`;
  if (bars === undefined || !process.stderr.isTTY) return console.error(text);
  bars.log(`${text}\n`);
  bars.update();
}

export function showProgress(label: string, totalBytes: number): Progress {
  const format = 'Downloading {bar} {value}/{total} MB  {label}';
  bars ??= new MultiBar(
    { format, barsize: 20, noTTYOutput: true, notTTYSchedule: 5000, linewrap: true, forceRedraw: true },
    Presets.legacy,
  );
  const bar = bars.create(Math.ceil(totalBytes / MEGABYTE), 0, { label });
  let done = 0;
  downloads += 1;
  return {
    advance: (bytes) => bar.update(Math.ceil((done += bytes) / MEGABYTE)),
    finish(): void {
      if (--downloads > 0) return;
      bars?.stop();
      bars = undefined;
    },
  };
}
