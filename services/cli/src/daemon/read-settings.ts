import type { Command } from 'commander';
import { unknownVariables } from '../environment';
import { databaseUrlOf } from './database-url';
import { natsAccessOf } from './nats-access';
import type { DatabaseSettings, NatsSettings } from './server-options';
import type { Settings } from './settings';

/** The flags and variables of `serve`, with what their files hold. */
export async function readSettings(command: Command): Promise<Settings> {
  const flags = command.optsWithGlobals<Settings & DatabaseSettings & NatsSettings>();
  return {
    ...flags,
    unknownVariables: unknownVariables(command),
    databaseUrl: await databaseUrlOf(flags),
    ...(await natsAccessOf(flags)),
  };
}
