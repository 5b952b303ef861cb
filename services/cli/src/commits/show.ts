import { poolOf, resolveCommit } from '@lorepool/commits';
import { counted, formatMemory, inline, lines } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { usageError } from '../options';
import { print } from '../output';

export async function show(name: string, pool: string | undefined, command: Command): Promise<void> {
  const folder = process.cwd();
  // The pool may know a hash that this folder does not.
  const commit = (await resolveCommit(folder, name)) ?? /^[0-9a-f]{4,64}$/i.exec(name)?.[0];
  if (commit === undefined) throw usageError(`git knows no commit ${name} here.`, 'Give its hash.');
  const reply = await connect(command)('commit_get', { pool: pool ?? (await poolOf(folder)), commit });
  print(command, reply, ({ memory, decisions }) =>
    [
      lines(
        !memory.source?.commit?.startsWith(commit.toLowerCase()) &&
          'This is the record of another version of that commit.',
        formatMemory({ ...memory, paths: [] }),
      ),
      ...(memory.paths.length > 0
        ? [lines('Files:', ...memory.paths.map((path) => `  ${inline(path)}`))]
        : []),
      decisions.length === 0
        ? 'No decisions are linked to it.'
        : `${counted(decisions.length, 'decision')} from while it was being written:`,
      ...decisions.map((decision) => formatMemory(decision)),
    ].join('\n\n'),
  );
}
