// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @type {(file: string) => number} */
const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// `npm ci` ends with the build.
const installed = changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');
const { status } = spawnSync(installed ? 'npm run --silent build' : 'npm ci --include=dev', {
  stdio: 'inherit',
  shell: true,
});
process.exit(status ?? 1);
