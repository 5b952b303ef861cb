import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export type Environment = Record<string, string | undefined>;

/** Its standard output. A failure's error holds its standard error. */
export async function run(command: string, args: string[], cwd: string, env: Environment): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1 << 26 });
  return stdout.trim();
}

/** As a user's shell has it: without what npm adds for a script, or the settings of a developer's own daemon. */
export function usersEnvironment(): Environment {
  const isAdded = (name: string): boolean =>
    /^(?:npm_|INIT_CWD$|NODE_PATH$|NODE_ENV$|LOREPOOL_(?!MODELS$))/.test(name);
  const folders = (process.env.PATH ?? '').split(':').filter((folder) => !folder.includes('node_modules'));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isAdded(name))),
    PATH: folders.join(':'),
  };
}
