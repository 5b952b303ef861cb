import { EMBEDDER_NAMES } from '@lorepool/contract/light';
import { Argument, type Command } from 'commander';
import { jsonOption } from '../options';

const MODEL_NAMES = [...EMBEDDER_NAMES, 'judge'] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

const ACTIONS = {
  pull: 'download and prepare the models, so that their folder serves a machine with no network',
  list: 'show the models, and whether each is ready',
  verify: 'read every file against its SHA-256, and exit 2 unless all are ready',
} as const;

export function addModels(program: Command): void {
  const models = program
    .command('models')
    .description('the local models, in the folder that LOREPOOL_MODELS names');
  for (const action of Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]) {
    models
      .command(action)
      .description(ACTIONS[action])
      .addArgument(new Argument('[names...]', 'all, if none is named').choices(MODEL_NAMES))
      .addOption(jsonOption())
      .action(async (names: ModelName[], _flags: unknown, command: Command) => {
        const actions = await import('../local/models');
        const wanted = MODEL_NAMES.filter((name) => names.length === 0 || names.includes(name));
        await actions[action](wanted, command);
      });
  }
}
