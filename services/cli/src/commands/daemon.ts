import { DEFAULT_PORT, EMBEDDER_NAMES } from '@lorepool/contract/light';
import { Option, type Command } from 'commander';
import { SERVICES, type Settings } from '../daemon/settings';
import { limitOptions } from '../daemon/limit-options';
import { proxyOptions } from '../daemon/proxy-options';
import { watchingOptions } from '../daemon/watching-options';
import { choiceOption, list, wholeNumber } from '../options';

// The daemon's code is loaded only when it is to run, so that the other commands start fast.
export function addDaemonCommands(program: Command): void {
  const command = program
    .command('serve')
    .description('run the daemon: embedded by default, or on Postgres and NATS')
    .addOption(
      new Option('--port <n>', '0 picks a free one')
        .env('LOREPOOL_PORT')
        .default(DEFAULT_PORT)
        .argParser(wholeNumber),
    )
    .addOption(new Option('--host <address>', 'where to listen').env('LOREPOOL_HOST').default('127.0.0.1'))
    .addOption(
      new Option('--public-url <url>', 'the address that other machines use').env('LOREPOOL_PUBLIC_URL'),
    )
    .addOption(
      new Option('--tls-cert <file>', 'serve HTTPS with this PEM certificate, followed by its chain').env(
        'LOREPOOL_TLS_CERT',
      ),
    )
    .addOption(
      new Option('--tls-key <file>', "the certificate's private key, as PEM").env('LOREPOOL_TLS_KEY'),
    )
    .addOption(new Option('--database-url <url>', 'Postgres with pgvector').env('LOREPOOL_DATABASE_URL'))
    .addOption(new Option('--nats-url <url>', 'NATS with JetStream').env('LOREPOOL_NATS_URL'))
    .addOption(
      new Option('--only <services>', `some of ${SERVICES.join(',')}`).env('LOREPOOL_ONLY').argParser(list),
    )
    .addOption(
      choiceOption('--embedder <name>', "recall's model: minilm is faster, and finds less", EMBEDDER_NAMES)
        .env('LOREPOOL_EMBEDDER')
        .default(EMBEDDER_NAMES[0]),
    )
    .action(async (_options: unknown, command: Command) => {
      const { serve } = await import('../daemon/serve');
      await serve(command.optsWithGlobals<Settings>());
    });
  for (const option of [...proxyOptions(), ...watchingOptions(), ...limitOptions()])
    command.addOption(option);

  program
    .command('demo')
    .description('play the three modes and a conflict between two agents, on a throwaway daemon')
    .action(async () => {
      const { demo } = await import('../daemon/demo');
      await demo();
    });
}
