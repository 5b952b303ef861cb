import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { launch } from './processes';

export const CLI = resolve('dist/cli.js');

/** The environment less any setting for the developer's own daemon. The model cache is shared. */
export function cleanEnvironment(extra = {}) {
  const kept = Object.entries(process.env).filter(
    ([name]) => !name.startsWith('LOREPOOL_') || name === 'LOREPOOL_MODELS',
  );
  return { ...Object.fromEntries(kept), ...extra };
}

export function lorepool(args, { env, input } = {}) {
  return launch(process.execPath, [CLI, ...args.map(String)], { env: cleanEnvironment(env), input });
}

/** Runs the built `serve` on a free port, and waits until it is ready. */
export async function startDaemon(data, args = [], options = {}) {
  const daemon = lorepool(['serve', '--data', data, '--port', 0, ...args], options);
  const [, url] = await daemon.waitFor(/is ready at (\S+)/);
  return { ...daemon, url, data };
}

export function addressOf({ url, data }) {
  return { url, data, adminToken: readFileSync(join(data, 'admin.token'), 'utf8').trim() };
}
