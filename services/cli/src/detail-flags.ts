import { MEMORY_KINDS, type MemoryDetails, type StatedKind } from '@lorepool/contract/light';
import type { Command } from 'commander';
import { choiceOption, list } from './options';

export interface DetailFlags {
  kind?: StatedKind;
  title?: string;
  tag?: string[];
  key?: string;
  service?: string;
  environment?: string;
  branch?: string;
  asOf?: string;
}

export function withDetailFlags(
  command: Command,
  heading = 'Details of the new text, which are kept if left out:',
): Command {
  return command
    .optionsGroup(heading)
    .addOption(choiceOption('--kind <kind>', 'what it is', MEMORY_KINDS))
    .option('--title <title>', 'a short name for it')
    .option('--tag <tag>', 'may be repeated', list)
    .option('--key <key>', 'names a changing fact, and supersedes the memory that has this key')
    .option('--service <name>', 'it holds only for this service')
    .option('--environment <name>', 'it holds only in this environment')
    .option('--branch <name>', 'it holds only on this branch')
    .option('--as-of <time>', 'when it became true, such as 2026-03-01');
}

/** Only those that were given. */
export function detailsFrom(flags: DetailFlags): MemoryDetails {
  const { kind, title, tag: tags, key, service, environment, branch, asOf } = flags;
  const scope =
    (service ?? environment ?? branch) === undefined ? undefined : { service, environment, branch };
  const details = Object.entries({ kind, title, tags, key, scope, as_of: asOf });
  return Object.fromEntries(details.filter(([, value]) => value !== undefined));
}
