import { allPages } from '@lorepool/client';
import { MEMORY_STATUSES, type MemoryStatus } from '@lorepool/contract/light';
import { formatChange, formatHistory, formatMemory } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { runErasure, withErasureFlags } from '../erasure';
import { choiceOption, jsonOption, poolOption, reasonOption } from '../options';
import { print } from '../output';
import { readText } from '../read-text';
import { formatCitation } from '../views/citation';
import { formatMemoryErasure } from '../views/erasure';
import { filtersOf, withFilterFlags, type FilterFlags } from './recall';

export function addMemory(program: Command): void {
  const memory = program.command('memory').description('list, read, publish, retire and erase memories');
  const onOne = (name: string, description: string): Command =>
    memory.command(name).description(description).argument('<id>', "the memory's id").addOption(jsonOption());

  withFilterFlags(memory.command('list'))
    .description("list a pool's memories, newest first")
    .addOption(poolOption())
    .addOption(choiceOption('--status <status>', 'active if left out', [...MEMORY_STATUSES, 'all']))
    .action(async (flags: FilterFlags & { status?: MemoryStatus }, command: Command) => {
      const call = connect(command);
      const pages = await allPages((page) =>
        call('memory_list', { ...filtersOf(flags), status: flags.status, ...page }),
      );
      const memories = pages.flatMap((page) => page.memories);
      print(command, { memories }, () => memories.map(formatMemory).join('\n\n') || 'No memories.');
    });

  onOne('show', 'show one memory').action(async (id: string, _flags: unknown, command: Command) => {
    print(command, await connect(command)('memory_get', { id }), (reply) => formatMemory(reply.memory));
  });

  onOne(
    'cite',
    'show its whole record: source, approvals, successors, disputes, commits and feedback',
  ).action(async (id: string, _flags: unknown, command: Command) => {
    print(command, await connect(command)('resolve_citation', { id }), formatCitation);
  });

  onOne('history', 'show what it replaced and was replaced by').action(
    async (id: string, _flags: unknown, command: Command) => {
      print(command, await connect(command)('fact_history', { id }), formatHistory);
    },
  );

  onOne('publish', 'share one of your private memories').action(
    async (id: string, _flags: unknown, command: Command) => {
      print(command, await connect(command)('publish', { id }), (change) =>
        formatChange(change, 'Published as'),
      );
    },
  );

  onOne('supersede', 'replace a memory with a new text')
    .argument('<text>', 'the new text, or - to read it from standard input')
    .addOption(reasonOption())
    .action(async (id: string, text: string, { reason }: { reason?: string }, command: Command) => {
      const change = await connect(command)('fact_supersede', { id, text: await readText(text), reason });
      print(command, change, () => formatChange(change, 'Superseded by'));
    });

  for (const [name, description, done] of [
    ['invalidate', 'retire a memory that no longer holds', 'Invalidated'],
    ['reactivate', 'bring a retired memory back', 'Reactivated'],
  ] as const) {
    onOne(name, description)
      .addOption(reasonOption())
      .action(async (id: string, { reason }: { reason?: string }, command: Command) => {
        print(command, await connect(command)(`fact_${name}`, { id, reason }), (change) =>
          formatChange(change, done),
        );
      });
  }

  withErasureFlags(memory.command('erase'))
    .description('erase a memory for good, with its copies and earlier versions')
    .argument('<id>', "the memory's id, or that of a proposal that was not approved")
    .option('--keep-history', 'leave its earlier versions')
    .action(async (id: string, { keepHistory }: { keepHistory?: boolean }, command: Command) => {
      const call = connect(command);
      await runErasure(
        command,
        (dryRun) => call('memory_erase', { id, keep_history: keepHistory, dry_run: dryRun }),
        formatMemoryErasure,
      );
    });
}
