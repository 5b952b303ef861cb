import { DEFAULT_PORT, EMBEDDER_NAMES } from '@lorepool/contract/light';
import { Option, type Command } from 'commander';
import { limitOptions } from '../daemon/limit-options';
import { proxyOptions } from '../daemon/proxy-options';
import { databaseOptions, natsOptions } from '../daemon/server-options';
import { SERVICES } from '../daemon/settings';
import { watchingOptions } from '../daemon/watching-options';
import { addSettings, namingVariables } from '../environment';
import { choiceOption, list, wholeNumber } from '../options';

const serveOptions = (): Option[] => [
  new Option('--port <n>', '0 picks a free one').default(DEFAULT_PORT).argParser(wholeNumber),
  new Option('--host <address>', 'where to listen').default('127.0.0.1'),
  new Option('--public-url <url>', 'the address that other machines use'),
  new Option('--tls-cert <file>', 'serve HTTPS with this PEM certificate, followed by its chain'),
  new Option('--tls-key <file>', "the certificate's private key, as PEM"),
  ...proxyOptions(),
  ...databaseOptions(),
  ...natsOptions(),
  new Option('--only <services>', `some of ${SERVICES.join(',')}`).argParser(list),
  choiceOption(
    '--embedder <name>',
    "recall's model: minilm is faster, and finds less",
    EMBEDDER_NAMES,
  ).default(EMBEDDER_NAMES[0]),
  ...watchingOptions(),
  ...limitOptions(),
];

// The daemon's code is loaded only when it is to run, so that the other commands start fast.
export function addDaemonCommands(program: Command): void {
  addSettings(program.command('serve'), serveOptions())
    .description('run the daemon: embedded by default, or on Postgres and NATS')
    .action(async (_options: unknown, command: Command) => {
      try {
        const settings = await (await import('../daemon/read-settings')).readSettings(command);
        await (await import('../daemon/serve')).serve(settings);
      } catch (error) {
        throw namingVariables(error, command);
      }
    });

  program
    .command('demo')
    .description('play the three modes and a conflict between two agents, on a throwaway daemon')
    .action(async () => {
      const { demo } = await import('../daemon/demo');
      await demo();
    });
}
