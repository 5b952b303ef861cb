// A file system of a test's own, small enough to fill. Mounting one takes root on Linux.
import { execFileSync } from 'node:child_process';
import { appendFileSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './processes';

export function mountSmallDisk(megabytes) {
  const folder = temporaryFolder();
  try {
    execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder], { stdio: 'pipe' });
  } catch (error) {
    rmdirSync(folder);
    throw error;
  }
  const filler = join(folder, 'filler');
  return {
    folder,
    /** To the last byte. */
    fill(file = filler) {
      const piece = Buffer.alloc(1 << 20, ' ');
      try {
        for (;;) appendFileSync(file, piece);
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    makeRoom: () => rmSync(filler),
    unmount() {
      // Lazily, as a model's process may outlive its daemon by a moment.
      execFileSync('umount', ['-l', folder]);
      rmdirSync(folder);
    },
  };
}

/** It is a privilege, which no set-up can install. So even in CI its lack is a warning. */
export function mayMount() {
  try {
    mountSmallDisk(1).unmount();
    return true;
  } catch (error) {
    console.warn(`\n!!! SKIPPING: The tests of a full disk need to mount a tmpfs. ${error.message}\n`);
    return false;
  }
}
