// The admin's half of doctor. It asks the daemon and, where that cannot answer, looks for itself.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@lorepool/client';
import { fine, problem, problemFrom, readinessOf, warning, type Finding } from '@lorepool/connect';
import { LoreError, type Output } from '@lorepool/contract/light';
import { counted } from '@lorepool/report';
import { clientFor, type Credentials } from '../connection';
import type { DatabaseSettings } from '../daemon/server-options';
import { WAIT_MS, type AdminTarget } from './admin-target';
import { modelFindings, workFindings } from './status-findings';

const RETRY_POLL_MS = 250;
const MODEL_PARTS = ['embedder', 'judge'];
const SEE_LOG = 'Its log names the cause.';

export interface Examination {
  findings: Finding[];
  /** All of it from a daemon, and from its store only what that holds. */
  status?: Partial<Output<'daemon_status'>>;
}

export interface ExamineOptions extends DatabaseSettings {
  retryDeadLetters?: boolean;
}

export async function examineDaemon(
  { daemon, data }: AdminTarget,
  options: ExamineOptions,
): Promise<Examination> {
  const { finding, waiting } = await probe(daemon, data);
  const findings = [finding];
  let status: Examination['status'];
  if (daemon && waiting) {
    const call: Client = (name, input) =>
      clientFor({ ...daemon, news: false, signal: AbortSignal.timeout(WAIT_MS) })(name, input);
    try {
      if (options.retryDeadLetters) findings.push(await retry(call));
      const told = (status = await call('daemon_status', {}));
      findings.push(...workFindings(told), ...modelFindings(told));
    } catch (error) {
      const isOutage = error instanceof LoreError && error.code === 'unavailable';
      if (!isOutage) return { findings: [...findings, problemFrom('token', error)] };
      if (waiting.length === 0) findings.push(problemFrom('daemon', error));
    }
  }

  const lacksModels = data !== undefined && (waiting?.some((part) => MODEL_PARTS.includes(part)) ?? true);
  if (status && !lacksModels) return { findings, status };
  const { examineModelCache, examineStore } = await import('./examine-directly');
  if (status === undefined) {
    if (options.retryDeadLetters && !findings.some(({ subject }) => subject === 'retry'))
      findings.push(
        warning(
          'retry',
          'Nothing was retried, as no daemon took the call.',
          'Each service retries its dead letters as it starts.',
        ),
      );
    const direct = await examineStore(waiting ? undefined : data, options);
    findings.push(...direct.findings);
    status = direct.status;
  }
  return { findings: [...findings, ...(lacksModels ? [await examineModelCache()] : [])], status };
}

/** `waiting` is undefined if nothing answers. */
async function probe(
  daemon: Credentials | undefined,
  data: string | undefined,
): Promise<{ finding: Finding; waiting?: string[] }> {
  if (daemon === undefined) {
    const fix = 'Start it, or name its folder with --data. If it does not stay up, its last line says why.';
    return { finding: problem('daemon', `No gateway answers for ${String(data)}.`, fix) };
  }
  try {
    const waiting = await readinessOf(daemon);
    if (waiting.length === 0) return { waiting, finding: fine('daemon', `${daemon.url} answers.`) };
    const state = waiting.includes('accepting') ? 'is stopping' : `is waiting for: ${waiting.join(', ')}`;
    return { waiting, finding: problem('daemon', `${daemon.url} ${state}.`, SEE_LOG) };
  } catch (error) {
    return { finding: problemFrom('daemon', error) };
  }
}

/** Gives them a moment, so that the rest of the report shows how it went. */
async function retry(call: Client): Promise<Finding> {
  const { retried } = await call('dead_letter_retry', {});
  if (retried === 0) return fine('retry', 'There was nothing to retry.');
  const deadline = Date.now() + WAIT_MS;
  while (Date.now() < deadline && (await call('daemon_status', {})).backlog.length > 0)
    await sleep(RETRY_POLL_MS);
  return fine('retry', `${counted(retried, 'dead letter')} queued again.`);
}
