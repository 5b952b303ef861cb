import { formatGraph } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { jsonOption, poolOption, wholeNumber } from '../options';
import { print } from '../output';
import { poolHere } from '../pool-here';

interface Flags {
  pool?: string;
  depth?: number;
  limit?: number;
}

export function addGraph(program: Command): void {
  program
    .command('graph')
    .description('walk from a name to its decisions, commits and neighbours')
    .argument(
      '[name...]',
      "a service, library, file, setting, person or topic; if left out, the pool's main ones",
    )
    .addOption(poolOption())
    .option('--depth <n>', 'how many relations to follow, up to 3 (default: 1)', wholeNumber)
    .option(
      '--limit <n>',
      'the most neighbours, and memories in each list, up to 50 (default: 10)',
      wholeNumber,
    )
    .addOption(jsonOption())
    .action(async (words: string[], { pool, depth, limit }: Flags, command: Command) => {
      const reply = await connect(command)('graph_explore', {
        name: words.length > 0 ? words.join(' ') : undefined,
        pool: poolHere({ pool }),
        depth,
        limit,
      });
      print(command, reply, () => formatGraph(reply, words.length > 0));
    });
}
