import { POOL_FILE } from '@lorepool/client';
import { formatChange } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { detailsFrom, withDetailFlags, type DetailFlags } from '../detail-flags';
import { jsonOption, wholeNumber } from '../options';
import { print } from '../output';
import { poolHere } from '../pool-here';
import { readText } from '../read-text';

interface Flags extends DetailFlags {
  pool?: string;
  expectedId?: string;
  private?: boolean;
  idempotencyKey?: string;
  waitMs?: number;
}

export function addRemember(program: Command): void {
  const remember = program
    .command('remember')
    .description('store a memory, and show what it contradicts')
    .argument('<text>', 'the statement, or - to read it from standard input')
    .showHelpAfterError(
      'Put the text in quotes, and after -- if it starts with a dash. Add --help to see the usage.',
    )
    .option('--pool <name>', `if left out: the one in ${POOL_FILE}, else the token's default or only pool`)
    .option('--expected-id <id>', 'with --key: only if this is still the current memory')
    .option('--private', 'keep it to yourself')
    .option('--idempotency-key <key>', 'makes a retry safe')
    .option('--wait-ms <ms>', 'how long to wait for the comparison (default: 5000)', wholeNumber)
    .addOption(jsonOption());
  withDetailFlags(remember, 'Details; its kind is note if left out:').action(
    async (text: string, flags: Flags, command: Command) => {
      const change = await connect(command, { printsNews: true })('remember', {
        pool: poolHere(flags),
        text: await readText(text),
        ...detailsFrom(flags),
        expected_id: flags.expectedId,
        private: flags.private,
        idempotency_key: flags.idempotencyKey,
        wait_ms: flags.waitMs,
      });
      print(command, change, formatChange);
    },
  );
}
