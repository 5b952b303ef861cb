import type { Output } from '@lorepool/contract/light';
import { counted, formatDay, inline } from '@lorepool/report';

type Erasure = Output<'memory_erase'>;
type Offboarding = Output<'user_offboard'>;
type Nouns<Counts> = Record<keyof Counts, [one: string, many?: string]>;

const ERASED: Nouns<Erasure['counts']> = {
  memories: ['memory', 'memories'],
  proposals: ["proposal's text", "proposals' texts"],
  conflicts: ['conflict'],
  vectors: ['vector'],
  keyword_rows: ['keyword row'],
  graph_rows: ['graph row'],
  feedback: ['feedback verdict'],
  code_indexes: ['code index', 'code indexes'],
  queued_commands: ['queued command'],
};

const ENDED: Nouns<Offboarding['ended']> = {
  tokens: ['token'],
  oauth_grants: ['OAuth grant'],
  sessions: ['session or sign-in link', 'sessions and sign-in links'],
  invites: ['invite'],
  memberships: ['membership'],
};

const KEPT: Record<Erasure['kept'][number]['relation'], string> = {
  copy: 'has the same text',
  earlier_version: 'is an earlier version',
  later_version: 'is a later version, and may have inherited its title, tags, key, scope and paths',
};

export function formatMemoryErasure({
  dry_run: dryRun,
  counts,
  ids,
  kept,
  may_remain: mayRemain,
}: Erasure): string {
  return joined([
    [`${dryRun ? 'Would erase' : 'Erased'} ${listed(counts, ERASED)}.`, ...ids.map((id) => `  ${id}`)],
    section(
      'Not erased:',
      kept.map(({ id, relation }) => `${id} ${KEPT[relation]}.`),
    ),
    section('What may still hold the text:', mayRemain),
  ]);
}

export function formatUserErasure(reply: Output<'user_erase'>): string {
  const { dry_run: dryRun, user, counts, ended } = reply;
  return joined([
    [
      `${dryRun ? 'Would erase' : 'Erased'} ${listed(counts, ERASED)}.`,
      `${dryRun ? 'Would end' : 'Ended'} ${listed(ended, ENDED)}.`,
      dryRun
        ? `The name ${user.name} would be replaced.`
        : `What is left of theirs stands under the name ${user.name}.`,
    ],
    ...leftOpen(reply),
    section('What may still hold their text:', reply.may_remain),
  ]);
}

export function formatOffboarding(reply: Offboarding): string {
  const { dry_run: dryRun, user, ended, pending_proposals: pending, notices } = reply;
  return joined([
    [
      dryRun
        ? `Would disable ${user.name}, and end ${listed(ended, ENDED)}.`
        : `Disabled ${user.name}, and ended ${listed(ended, ENDED)}.`,
    ],
    section(
      'Their pending proposals, for the approvers to decide:',
      pending.map(({ id, pool, created_at: createdAt }) => `${id} in ${pool}, since ${formatDay(createdAt)}`),
    ),
    ...leftOpen(reply),
    notices,
  ]);
}

function leftOpen({
  pools,
  issued_tokens: tokens,
}: Pick<Offboarding, 'pools' | 'issued_tokens'>): string[][] {
  const lacking = ({
    pool,
    lacks,
    approvers,
    required_approvals: required,
  }: Offboarding['pools'][number]): string => {
    const tooFew =
      approvers === 0
        ? 'no approver'
        : `${counted(approvers, 'approver')} for ${required} required approvals`;
    return `${pool} has ${lacks.map((role) => (role === 'owner' ? 'no owner' : tooFew)).join(' and ')}`;
  };
  return [
    section('Pools that need someone (`lorepool pool add-member`):', pools.map(lacking)),
    section(
      'Tokens that they issued for others, which still work (`lorepool token revoke`):',
      tokens.map(({ id, user, label }) => `${id} of ${user}${label === null ? '' : ` (${label})`}`),
    ),
  ];
}

function listed<Name extends string>(
  counts: Record<Name, number>,
  nouns: Nouns<Record<Name, number>>,
): string {
  const parts = (Object.keys(nouns) as Name[])
    .filter((name) => counts[name] > 0)
    .map((name) => counted(counts[name], nouns[name][0], nouns[name][1]));
  return parts.length === 0 ? 'nothing' : new Intl.ListFormat('en-GB').format(parts);
}

const section = (title: string, lines: string[]): string[] =>
  lines.length === 0 ? [] : [title, ...lines.map((line) => `  ${inline(line)}`)];

const joined = (sections: string[][]): string =>
  sections.flatMap((lines) => (lines.length === 0 ? [] : lines.join('\n'))).join('\n\n');
