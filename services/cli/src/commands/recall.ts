import { POOL_FILE, repositoryPools } from '@lorepool/client';
import {
  ALL_KINDS,
  VISIBILITIES,
  type MemoryFilters,
  type Output,
  type Scope,
} from '@lorepool/contract/light';
import { counted, formatNotices, formatResult, lines } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { scopeFrom } from '../detail-flags';
import { choiceOption, jsonOption, list, poolOption, wholeNumber } from '../options';
import { print } from '../output';
import { poolHere } from '../pool-here';

export type FilterFlags = Omit<MemoryFilters, 'tags' | 'scope'> & Scope & { pool?: string; tag?: string[] };

interface RecallFlags extends FilterFlags {
  also?: string[];
  limit?: number;
  asOf?: string;
}

export function withFilterFlags(command: Command): Command {
  return command
    .addOption(choiceOption('--kind <kind>', 'only this kind', ALL_KINDS))
    .option('--tag <tag>', 'only with this tag; may be repeated', list)
    .option('--author <user>', 'only by this person')
    .addOption(choiceOption('--visibility <visibility>', 'only these', VISIBILITIES))
    .option('--service <name>', 'only with this service as their scope')
    .option('--environment <name>', 'only with this environment')
    .option('--branch <name>', 'only with this branch')
    .option('--path <path>', "only those that govern, cite or come from it; from the repository's root")
    .option('--since <time>', 'only those dated then or later, such as 2026-03-01')
    .option('--until <time>', 'only those dated then or earlier')
    .addOption(jsonOption());
}

export function filtersOf(flags: FilterFlags): MemoryFilters & { pool?: string } {
  const { pool, kind, tag, author, visibility, path, since, until } = flags;
  return { pool, kind, tags: tag, author, visibility, scope: scopeFrom(flags), path, since, until };
}

export function addRecall(program: Command): void {
  withFilterFlags(program.command('recall'))
    .description('search memories by meaning and keywords')
    .argument('<query...>', 'a question, some words, an identifier or a path')
    .option(
      '--pool <name>',
      `if left out: those in ${POOL_FILE}, else the token's default pool, else all of its pools`,
    )
    .option('--also <pools>', 'search these too; may be repeated', list)
    .option('--as-of <time>', 'answer with what the team believed then')
    .option('--limit <n>', 'how many results (default: 10)', wholeNumber)
    .action(async (words: string[], flags: RecallFlags, command: Command) => {
      const call = connect(command, { printsNews: true });
      const request = { query: words.join(' '), limit: flags.limit, as_of: flags.asOf, ...filtersOf(flags) };
      const named = flags.pool === undefined ? repositoryPools(process.cwd()) : undefined;
      const also = [...(named?.also ?? []), ...(flags.also ?? [])];
      const reply = await call('recall', { ...request, ...named, also });
      print(command, reply, ({ results, notices }) =>
        lines(
          results.length === 0 && 'Nothing found.',
          formatNotices(notices),
          results.map(formatResult).join('\n\n'),
        ),
      );
    });

  program
    .command('freshness')
    .description('say whether indexing and checking have caught up')
    .addOption(poolOption())
    .addOption(jsonOption())
    .action(async ({ pool }: { pool?: string }, command: Command) => {
      const request = { pool: poolHere({ pool }) };
      print(command, await connect(command)('freshness', request), formatFreshness);
    });
}

function formatFreshness(state: Output<'freshness'>): string {
  const { queued, unindexed, unchecked, unindexed_code: code, embedder } = state;
  return lines(
    state.caught_up ? 'Caught up.' : 'Still to do:',
    queued > 0 && `  commit ${counted(queued, 'change')} of yours`,
    unindexed > 0 && `  index ${counted(unindexed, 'memory', 'memories')}`,
    unchecked > 0 && `  check ${counted(unchecked, 'memory', 'memories')} for conflicts`,
    code > 0 && `  embed ${counted(code, 'chunk')} of code`,
    `Recall's model is ${embedder.model}${embedder.ready ? '' : ', which is not ready yet'}.`,
  );
}
