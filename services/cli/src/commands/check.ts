import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { allPages, type Client } from '@lorepool/client';
import {
  describeError,
  LoreError,
  SEVERITIES,
  severitiesFrom,
  type Output,
  type Severity,
} from '@lorepool/contract/light';
import { counted, formatConflictReport, inertJson } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { EXIT } from '../exit-codes';
import { choiceOption, jsonOption, poolOption, wholeNumber } from '../options';

const POLL_MS = 250;

const FORMATTERS = { text: formatConflictReport, json: inertJson };

interface Flags {
  pool?: string;
  format: keyof typeof FORMATTERS;
  json?: boolean;
  output?: string;
  failOn?: Severity;
  wait: number;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description("report a pool's shared conflicts, worst first")
    .addOption(poolOption())
    .addOption(
      choiceOption('--format <format>', 'how to print them', Object.keys(FORMATTERS)).default('text'),
    )
    .addOption(jsonOption().conflicts('format'))
    .option('--output <file>', 'write the report to this file')
    .addOption(choiceOption('--fail-on <severity>', 'exit 1 on a conflict this severe or worse', SEVERITIES))
    .option('--wait <seconds>', 'how long to wait for memories that are not checked yet', wholeNumber, 120)
    .action(async ({ pool, format, json, output, failOn, wait }: Flags, command: Command) => {
      const report = await fetchReport(connect(command), pool, wait);
      const text = FORMATTERS[json ? 'json' : format](report);
      if (output === undefined) console.log(text);
      else await writeReport(output, text);

      // An unfinished check is neither a pass nor a conflict.
      if (report.unchecked > 0) {
        console.error(
          `lorepool: ${counted(report.unchecked, 'memory was', 'memories were')} still unchecked after ${wait} s. ` +
            'Give a longer --wait, or check that the conflicts service is running.',
        );
        process.exitCode = EXIT.failed;
        return;
      }
      const failing = report.conflicts.filter(
        ({ severity }) => failOn && severitiesFrom(failOn).includes(severity),
      );
      if (failing.length > 0) {
        console.error(
          `lorepool: failing on ${counted(failing.length, 'conflict')} of severity ${String(failOn)} or worse.`,
        );
        process.exitCode = EXIT.gateFailed;
      }
    });
}

/** Waits only for the memories present at the start, so that a busy pool cannot hold it up for ever. */
async function fetchReport(
  call: Client,
  pool: string | undefined,
  waitSeconds: number,
): Promise<Output<'conflict_check'>> {
  const deadline = Date.now() + waitSeconds * 1000;
  let progress = await call('conflict_check', { pool, visibility: 'shared', limit: 1 });
  const request = { pool, visibility: 'shared', unchecked_before: progress.at } as const;
  while (progress.unchecked > 0 && Date.now() < deadline) {
    await sleep(POLL_MS);
    progress = await call('conflict_check', { ...request, limit: 1 });
  }
  const pages = await allPages((page) => call('conflict_check', { ...request, ...page }));
  return { ...pages[0], conflicts: pages.flatMap((page) => page.conflicts), next_cursor: null };
}

async function writeReport(file: string, text: string): Promise<void> {
  await writeFile(file, `${text}\n`).catch((cause: unknown) => {
    throw new LoreError('setup', `The report cannot be written: ${describeError(cause)}.`, {
      hint: 'Give --output a file in a folder that exists.',
      cause,
    });
  });
}
