import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { launcherScript } from '@lorepool/install';
import { launcherWorks } from './launcher';
import type { Places } from './places';

/** For git's hook, which a desktop program runs without the shell's PATH. Returns whether it was written. */
export function ensureLauncher(places: Places): boolean {
  if (places.onWindows || launcherWorks(places)) return false;
  mkdirSync(dirname(places.launcher), { recursive: true, mode: 0o700 });
  writeFileSync(places.launcher, launcherScript(places.cli), { mode: 0o755 });
  return true;
}
