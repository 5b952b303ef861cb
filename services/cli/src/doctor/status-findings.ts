import type { WorkState } from '@lorepool/bus';
import { fine, problem, warning, type Finding } from '@lorepool/connect';
import type { Output, Topic } from '@lorepool/contract/light';
import { counted, formatAge } from '@lorepool/report';
import type { ServiceName } from '../daemon/settings';

type Status = Output<'daemon_status'>;

const [MINUTE, HOUR] = [60, 3600];

/** Who works on each topic, and after how many seconds a job of it is late. */
const WORK: Record<Topic, [ServiceName, number]> = {
  commit: ['pools', MINUTE],
  commit_background: ['pools', HOUR],
  propose: ['approvals', MINUTE],
  propose_background: ['approvals', HOUR],
  vote: ['approvals', MINUTE],
  compare: ['conflicts', 10 * MINUTE],
  compare_background: ['conflicts', HOUR],
  compare_private: ['conflicts', HOUR],
  plan: ['conflicts', MINUTE],
};

export function workFindings({ last_write: last, backlog, dead_letters: dead }: WorkState): Finding[] {
  return [
    fine(
      'last write',
      last ? `${formatAge(last.accepted_at)}, at ${last.accepted_at} (${last.command_id}).` : 'None yet.',
    ),
    ...(backlog.length === 0 ? [fine('backlog', 'No job is waiting.')] : backlog.map(backlogFinding)),
    ...deadLetterFindings(dead),
  ];
}

function backlogFinding({ topic, jobs, oldest_seconds: seconds }: Status['backlog'][number]): Finding {
  const [service, lateAfter] = WORK[topic];
  const since = formatAge(new Date(Date.now() - seconds * 1000).toISOString());
  const message = `${counted(jobs, 'job')} on ${topic}, the first from ${since}.`;
  if (seconds < lateAfter) return fine('backlog', message);
  const fix = `If the count does not fall, check that a copy of \`${service}\` is ready, and read its log.`;
  return (lateAfter === MINUTE ? problem : warning)('backlog', message, fix);
}

function deadLetterFindings({ count, newest }: Status['dead_letters']): Finding[] {
  if (count === 0) return [fine('dead letters', 'None.')];
  return [
    problem(
      'dead letters',
      `${counted(count, 'job')} given up.`,
      'Remove the cause, then add --retry-dead-letters.',
    ),
    ...newest.map(({ topic, ref, error, given_up_at: at }): Finding => ({
      subject: 'dead letter',
      status: 'warning',
      message: `${topic} for ${ref}, ${formatAge(at)}: ${error}.`,
    })),
  ];
}

export function modelFindings({ models, disk_full: isFull }: Status): Finding[] {
  const findings = models.map(({ role, id, state }) => {
    const subject = `${role} model`;
    if (state === 'ready') return fine(subject, `${id} is ready.`);
    return state === 'loading'
      ? problem(
          subject,
          `${id} is not loaded.`,
          'It may be downloading. If that lasts, the log names the cause.',
        )
      : problem(subject, 'No copy of `conflicts` is running, so nothing is compared.', 'Start one.');
  });
  return isFull
    ? [...findings, problem('disk', "The database's disk is full, so changes are refused.", 'Make room.')]
    : findings;
}
