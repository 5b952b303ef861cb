// The programs that read deploy/: from the PATH, else installed into a cached folder or from Debian.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, outputOf } from './servers';

const runs = (command, ...args) => outputOf(command, ...args) !== undefined;

function fromConda(name) {
  const [prefix, program] = [join(CACHE, name), join(CACHE, name, 'bin', name)];
  if (!existsSync(program)) {
    rmSync(prefix, { recursive: true, force: true });
    runs('micromamba', 'create', '-qy', '-p', prefix, '-c', 'conda-forge', name);
  }
  return existsSync(program) ? program : undefined;
}

function fromDebian(name, program, versionFlag) {
  if (!runs(program, versionFlag) && process.getuid?.() === 0 && runs('apt-get', 'update'))
    runs(
      'env',
      'DEBIAN_FRONTEND=noninteractive',
      'apt-get',
      'install',
      '-y',
      '--no-install-recommends',
      name,
    );
  return runs(program, versionFlag) ? program : undefined;
}

/** Undefined where it cannot be had, except in CI, where that is a failure. */
function required(name, program) {
  if (program !== undefined) return program;
  const problem = `The tests of deploy/ need ${name} on the PATH.`;
  if (process.env.CI) throw new Error(problem);
  console.warn(`\n!!! SKIPPING: ${problem}\n`);
  return undefined;
}

export const findNginx = () => required('nginx', fromDebian('nginx', 'nginx', '-v'));

export const findSystemdAnalyze = () =>
  required('systemd-analyze', fromDebian('systemd', 'systemd-analyze', '--version'));

export const findCompose = () =>
  required(
    'docker-compose',
    runs('docker-compose', 'version') ? 'docker-compose' : fromConda('docker-compose'),
  );
