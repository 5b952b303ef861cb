import { allPages } from '@lorepool/client';
import { TOKEN_KINDS, type Token, type TokenKind } from '@lorepool/contract/light';
import { formatDay } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { databaseOptions } from '../daemon/server-options';
import { addSettings } from '../environment';
import { choiceOption, jsonOption, list } from '../options';
import { print, table } from '../output';

interface IssueFlags {
  user?: string;
  kind: TokenKind;
  label?: string;
  pool?: string[];
  defaultPool?: string;
  readOnly?: boolean;
  expiresAt?: string;
}

export function addToken(program: Command): void {
  const token = program.command('token').description('issue, list, revoke and recover tokens');

  token
    .command('issue')
    .description('issue a token, and print it alone on standard output')
    .option('--user <name>', 'yourself if left out; only the admin may name another')
    .addOption(
      choiceOption('--kind <kind>', 'an agent token never approves or administers', TOKEN_KINDS).default(
        'agent',
      ),
    )
    .option('--label <label>', "shown beside the person's name on what it writes")
    .option('--pool <name>', 'narrow it to this pool; may be repeated', list)
    .option('--default-pool <name>', 'the pool to use where none is named')
    .option('--read-only', 'narrow it to reading')
    .option('--expires-at <time>', 'such as 2027-01-31 or 2027-01-31T18:00:00Z')
    .addOption(jsonOption())
    .action(async (flags: IssueFlags, command: Command) => {
      const { user, kind, label, pool: pools, defaultPool, readOnly, expiresAt } = flags;
      const input = {
        user,
        kind,
        label,
        pools,
        default_pool: defaultPool,
        read_only: readOnly,
        expires_at: expiresAt,
      };
      print(command, await connect(command)('token_issue', input), (issued) => {
        console.error(
          `Issued the ${issued.kind} token ${issued.id} for ${issued.user}. It is not shown again.`,
        );
        return issued.token;
      });
    });

  token
    .command('list')
    .description("list your tokens, or everyone's for the admin")
    .option('--user <name>', "only this person's")
    .addOption(jsonOption())
    .action(async ({ user }: { user?: string }, command: Command) => {
      const call = connect(command);
      const tokens = (await allPages((page) => call('token_list', { user, ...page }))).flatMap(
        (page) => page.tokens,
      );
      print(command, { tokens }, () =>
        table(
          ['ID', 'USER', 'KIND', 'LABEL', 'POOLS', 'ISSUED BY', 'STATE'],
          tokens.map(rowOf),
          'No tokens.',
        ),
      );
    });

  token
    .command('revoke')
    .description('revoke a token')
    .argument('<id>', "the token's id, from `token list`")
    .addOption(jsonOption())
    .action(async (id: string, _flags: unknown, command: Command) => {
      print(command, await connect(command)('token_revoke', { id }), (revoked) => `Revoked ${revoked.id}.`);
    });

  addSettings(token.command('recover'), databaseOptions())
    .description(
      "replace an admin's lost token; run it on the host, with the data folder or the database's URL",
    )
    .option('--user <name>', 'the oldest admin if left out')
    .option('--revoke', "revoke that admin's other personal tokens, the lost one among them")
    .addOption(jsonOption())
    .action(async (_flags: unknown, command: Command) => {
      await (await import('../recovery/recover')).recover(command);
    });
}

function rowOf(token: Token): string[] {
  const kind = token.read_only ? `${token.kind}, read-only` : token.kind;
  return [
    token.id,
    token.user,
    kind,
    token.label ?? '',
    token.pools?.join(', ') ?? 'all',
    token.issued_by,
    stateOf(token),
  ];
}

function stateOf({ revoked_at: revokedAt, expires_at: expiresAt }: Token): string {
  if (revokedAt !== null) return 'revoked';
  if (expiresAt === null) return 'active';
  return Date.parse(expiresAt) <= Date.now() ? 'expired' : `until ${formatDay(expiresAt)}`;
}
