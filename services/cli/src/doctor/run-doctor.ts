import { existsSync } from 'node:fs';
import { savedFile } from '@lorepool/client';
import { diagnose, findPlaces, type Finding } from '@lorepool/connect';
import { inline } from '@lorepool/report';
import type { Command } from 'commander';
import { EXIT } from '../exit-codes';
import { print } from '../output';
import { bundledFile } from '../package-files';
import { adminTarget } from './admin-target';
import { examineDaemon, type Examination, type ExamineOptions } from './examine-daemon';

const STATUS_WIDTH = 'problem  '.length;

interface DoctorFlags extends ExamineOptions {
  admin?: boolean;
  tool?: string[];
}

export async function runDoctor(command: Command): Promise<void> {
  const flags = command.optsWithGlobals<DoctorFlags>();
  const target = await adminTarget(command, flags.retryDeadLetters === true);
  const { findings, status }: Examination = target ? await examineDaemon(target, flags) : { findings: [] };
  // A server has no editors, but an admin's own laptop may have.
  const hasJoined = !flags.admin && !flags.retryDeadLetters && existsSync(savedFile('agent'));
  if (target === undefined || flags.tool !== undefined || hasJoined)
    findings.push(...(await diagnose(findPlaces(bundledFile('cli.js')), flags.tool)));

  const ok = findings.every(({ status }) => status !== 'problem');
  print(command, { ok, findings, status }, () =>
    [...findings.flatMap(linesOf), '', summaryOf(findings)].map(inline).join('\n'),
  );
  if (!ok) process.exitCode = EXIT.failed;
}

function linesOf({ status, subject, message, fix }: Finding): string[] {
  const line = `${status.padEnd(STATUS_WIDTH)}${subject}: ${message}`;
  return fix === undefined ? [line] : [line, ' '.repeat(STATUS_WIDTH) + fix];
}

function summaryOf(findings: Finding[]): string {
  const counts = ['problem', 'warning'].flatMap((kind) => {
    const count = findings.filter(({ status }) => status === kind).length;
    return count === 0 ? [] : [`${count} ${kind}${count === 1 ? '' : 's'}`];
  });
  return counts.length === 0 ? 'All is well.' : `${counts.join(' and ')}.`;
}
