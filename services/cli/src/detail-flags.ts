import { MEMORY_KINDS, type MemoryDetails, type Scope, type StatedKind } from '@lorepool/contract/light';
import type { Command } from 'commander';
import { choiceOption, list, repeated } from './options';

export interface DetailFlags {
  kind?: StatedKind;
  title?: string;
  tag?: string[];
  key?: string;
  service?: string;
  environment?: string;
  branch?: string;
  asOf?: string;
  path?: string[];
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
    .option('--path <path>', 'a file, folder or glob that it governs; may be repeated', repeated)
    .option('--as-of <time>', 'when it became true, such as 2026-03-01');
}

/** Only those that were given. */
export function detailsFrom(flags: DetailFlags): MemoryDetails {
  const { kind, title, tag: tags, key, asOf, path: paths } = flags;
  const details = Object.entries({ kind, title, tags, key, scope: scopeFrom(flags), as_of: asOf, paths });
  return Object.fromEntries(details.filter(([, value]) => value !== undefined));
}

export function scopeFrom({ service, environment, branch }: Scope): Scope | undefined {
  return (service ?? environment ?? branch) === undefined ? undefined : { service, environment, branch };
}
