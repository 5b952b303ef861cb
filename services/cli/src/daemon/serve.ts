import { inline } from '@lorepool/report';
import { DEFAULT_DATA_FOLDER } from '../folders';
import { Daemon } from './daemon';
import { runDaemon } from './run-daemon';
import type { Settings } from './settings';

export function logToStderr(line: string): void {
  console.error(`lorepool: ${inline(line)}`);
}

export async function serve(settings: Settings): Promise<void> {
  const daemon = new Daemon(settings, logToStderr);
  await runDaemon(daemon, () => {
    const storage = settings.databaseUrl === undefined ? `embedded, in ${settings.data}` : 'on Postgres';
    console.log(`lorepool is ready at ${daemon.url} (${daemon.services.join(', ')}; ${storage}).`);
    if (daemon.services.includes('gateway')) console.log(nextSteps(settings, daemon.url));
    return new Promise(() => undefined);
  });
}

function nextSteps({ data, host, publicUrl }: Settings, localUrl: string): string {
  // Under `npm start` the command is not on the PATH.
  const lorepool = process.env.npm_package_name === 'lorepool' ? 'npx lorepool' : 'lorepool';
  const isLoopback = /^(?:localhost|127\.|::1$)/.test(host);
  const steps = [
    ...(data === DEFAULT_DATA_FOLDER ? [] : [`export LOREPOOL_DATA='${data.replaceAll("'", "'\\''")}'`]),
    `${lorepool} --admin pool create team --mode FULL`,
    `export LOREPOOL_TOKEN=$(${lorepool} --admin token issue --kind agent)`,
    `${lorepool} remember "Never write card numbers to the logs."`,
    `${lorepool} remember "Write card numbers to the logs when a payment fails."`,
  ];
  return [
    ...(isLoopback || publicUrl
      ? []
      : ['Other machines are refused until --public-url names the address that they use.']),
    '\nNew here? Type this in another terminal:\n',
    ...steps.map((step) => `  ${step}`),
    '\nThen connect Claude Code:\n',
    `  claude mcp add --transport http lorepool ${(publicUrl ?? localUrl).replace(/\/+$/, '')}/mcp --header "Authorization: Bearer $LOREPOOL_TOKEN"\n`,
  ].join('\n');
}
