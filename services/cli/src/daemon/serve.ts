import { describeFault, isLoopback, LoreError, type Log } from '@lorepool/contract/light';
import type { ModelOptions } from '@lorepool/models';
import { EXIT } from '../exit-codes';
import { DEFAULT_DATA_FOLDER } from '../folders';
import { modelOptions } from '../model-options';
import { VERSION } from '../package-files';
import { Daemon } from './daemon';
import { createLog, logsAsJson } from './logger';
import { runDaemon } from './run-daemon';
import type { Settings } from './settings';

// Under `npm start` the command is not on the PATH.
const lorepool = process.env.npm_package_name === 'lorepool' ? 'npx lorepool' : 'lorepool';

export async function serve(settings: Settings): Promise<void> {
  const log = createLog(settings);
  // Ahead of the program's own handler, which prints the whole error, and so the row that Postgres refused.
  process.prependListener('uncaughtException', (error) => {
    log(`The daemon crashed: ${describeFault(error)}.`, { level: 'error' });
    process.exit(EXIT.failed);
  });
  if (settings.unknownVariables?.length)
    log(`These variables are not settings, and are ignored: ${settings.unknownVariables.join(', ')}.`);

  const models = { ...modelOptions(log), ...(logsAsJson(settings) && { showProgress: progressIn(log) }) };
  const daemon = new Daemon(settings, log, models);
  await runDaemon(daemon, async () => {
    // At a terminal, the lines below say it.
    if (logsAsJson(settings))
      log('Ready.', { level: 'info', version: VERSION, services: daemon.services, url: daemon.url });
    const storage = settings.databaseUrl === undefined ? `embedded, in ${settings.data}` : 'on Postgres';
    const parts = [`lorepool is ready at ${daemon.url} (${daemon.services.join(', ')}; ${storage}).`];
    if (daemon.services.includes('gateway')) {
      if (!(await daemon.hasPools())) parts.push(firstSteps(settings));
      const url = (settings.publicUrl ?? daemon.url).replace(/\/+$/, '');
      parts.push(howToSignIn(url), howToConnect(settings, url), howToInvite());
    }
    console.log(`${parts.join('\n\n')}\n`);
    await new Promise(() => undefined);
  }).catch((error: unknown) => {
    throw withoutText(error);
  });
}

/** A start reads memories too, to index them. A failure with a file is left whole, for its path. */
function withoutText(error: unknown): unknown {
  if (error instanceof LoreError || (error instanceof Error && 'syscall' in error)) return error;
  return new Error(`The start failed: ${describeFault(error)}.`);
}

/** A bar would be no JSON. */
function progressIn(log: Log): ModelOptions['showProgress'] {
  return (model, bytes) => {
    log(`Downloading ${model}.`, { level: 'info', bytes });
    return { advance: () => undefined, finish: () => undefined };
  };
}

function firstSteps({ data }: Settings): string {
  return toType('For a first conflict, type this in another terminal:', [
    ...(data === DEFAULT_DATA_FOLDER ? [] : [`export LOREPOOL_DATA='${data.replaceAll("'", "'\\''")}'`]),
    `${lorepool} --admin pool create team --mode FULL`,
    `export LOREPOOL_TOKEN=$(${lorepool} --admin token issue --kind agent)`,
    `${lorepool} remember "Never write card numbers to the logs."`,
    `${lorepool} remember "Write card numbers to the logs when a payment fails."`,
  ]);
}

function howToSignIn(url: string): string {
  return `The dashboard is at ${url}/ and \`${lorepool} --admin dashboard\` prints a link that signs you in.`;
}

function howToConnect({ host, publicUrl }: Settings, url: string): string {
  const line = toType('To connect Claude Code with an agent token:', [
    `claude mcp add --transport http lorepool ${url}/mcp --header "Authorization: Bearer $LOREPOOL_TOKEN"`,
  ]);
  if (publicUrl !== undefined || isLoopback(host)) return line;
  return `${line}\n\nOther machines are refused until --public-url names the address that they use.`;
}

function howToInvite(): string {
  return `\`${lorepool} --admin invite NAME --pool POOL\` prints the one line that connects an engineer's editors.`;
}

function toType(intro: string, commands: string[]): string {
  return [`${intro}\n`, ...commands.map((command) => `  ${command}`)].join('\n');
}
