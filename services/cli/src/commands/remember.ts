import { MEMORY_KINDS, type MemoryKind } from '@lorepool/contract/light';
import { formatChange } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { choiceOption, jsonOption, list, poolOption, wholeNumber } from '../options';
import { print } from '../output';
import { readText } from '../read-text';

interface Flags {
  pool?: string;
  kind?: MemoryKind;
  title?: string;
  tag?: string[];
  key?: string;
  expectedId?: string;
  service?: string;
  environment?: string;
  branch?: string;
  asOf?: string;
  private?: boolean;
  idempotencyKey?: string;
  waitMs?: number;
}

export function addRemember(program: Command): void {
  program
    .command('remember')
    .description('store a memory, and show what it contradicts')
    .argument('<text>', 'the statement, or - to read it from standard input')
    .showHelpAfterError(
      'Put the text in quotes, and after -- if it starts with a dash. Add --help to see the usage.',
    )
    .addOption(poolOption())
    .addOption(choiceOption('--kind <kind>', 'what it is; note if left out', MEMORY_KINDS))
    .option('--title <title>', 'a short name for it')
    .option('--tag <tag>', 'may be repeated', list)
    .option('--key <key>', 'supersede the memory that has this key')
    .option('--expected-id <id>', 'with --key: only if this is still the current memory')
    .option('--service <name>', 'it holds only for this service')
    .option('--environment <name>', 'it holds only in this environment')
    .option('--branch <name>', 'it holds only on this branch')
    .option('--as-of <time>', 'when it became true, such as 2026-03-01')
    .option('--private', 'keep it to yourself')
    .option('--idempotency-key <key>', 'makes a retry safe')
    .option('--wait-ms <ms>', 'how long to wait for the comparison (default: 5000)', wholeNumber)
    .addOption(jsonOption())
    .action(async (text: string, flags: Flags, command: Command) => {
      const { pool, kind, title, key, service, environment, branch } = flags;
      const change = await connect(command)('remember', {
        pool,
        text: await readText(text),
        kind,
        title,
        tags: flags.tag,
        key,
        expected_id: flags.expectedId,
        scope:
          (service ?? environment ?? branch) === undefined ? undefined : { service, environment, branch },
        as_of: flags.asOf,
        private: flags.private,
        idempotency_key: flags.idempotencyKey,
        wait_ms: flags.waitMs,
      });
      print(command, change, formatChange);
    });
}
