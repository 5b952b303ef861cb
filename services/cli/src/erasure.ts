import { createInterface } from 'node:readline/promises';
import { LoreError } from '@lorepool/contract/light';
import type { Command } from 'commander';
import { jsonOption } from './options';
import { isInteractive, print } from './output';

export function withErasureFlags(command: Command): Command {
  return command
    .option('--dry-run', 'say what would go, and erase nothing')
    .option('-y, --yes', 'at a terminal, do not ask first')
    .addOption(jsonOption());
}

/** It cannot be undone, so a person at a terminal sees the dry run first. */
export async function runErasure<Reply>(
  command: Command,
  erase: (dryRun: boolean) => Promise<Reply>,
  asText: (reply: Reply) => string,
): Promise<void> {
  const { dryRun = false, yes = false } = command.opts<{ dryRun?: boolean; yes?: boolean }>();
  if (!dryRun && !yes && isInteractive(command)) {
    console.log(`${asText(await erase(true))}\n`);
    if (!(await agrees('This cannot be undone. Erase? [y/N] ')))
      throw new LoreError('needs_confirmation', 'Nothing was erased.', { hint: 'Answer y, or add --yes.' });
  }
  print(command, await erase(dryRun), asText);
}

async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-C and Ctrl-D close it without an answer.
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(question).catch(() => ''), closed]);
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}
