import { describeError, LoreError } from '@lorepool/contract/light';

export interface Finding {
  /** A tool's name, or what else was looked at, such as daemon, token or backlog. */
  subject: string;
  status: 'ok' | 'warning' | 'problem';
  message: string;
  fix?: string;
}

export const fine = (subject: string, message: string): Finding => ({ subject, status: 'ok', message });

export const warning = (subject: string, message: string, fix: string): Finding => ({
  subject,
  status: 'warning',
  message,
  fix,
});

export const problem = (subject: string, message: string, fix: string): Finding => ({
  subject,
  status: 'problem',
  message,
  fix,
});

export function problemFrom(subject: string, error: unknown): Finding {
  return error instanceof LoreError
    ? problem(subject, error.message, error.hint)
    : problem(subject, describeError(error), 'Correct that, and run this again.');
}
