import { allPages } from '@lorepool/client';
import { MODES, ROLES, type Mode, type Pool, type Request, type Role } from '@lorepool/contract/light';
import { counted } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { choiceOption, jsonOption, wholeNumber } from '../options';
import { print, table } from '../output';
import { showsAudit } from './audit';
import { addWebhook } from './webhook';

interface SettingFlags {
  mode: Mode;
  owner?: string;
  requiredApprovals?: number;
  selfApproval?: boolean;
  proposalExpiryDays?: number;
}

export function addPool(program: Command): void {
  const pool = program.command('pool').description('create pools, and manage their modes and members');
  const onOne = (name: string, description: string): Command =>
    pool.command(name).description(description).argument('<pool>', "the pool's name").addOption(jsonOption());

  withSettingFlags(onOne('create', 'create a pool (admin)'), true).action(
    async (name: string, flags: SettingFlags, command: Command) => {
      print(command, await connect(command)('pool_create', { name, ...settingsOf(flags) }), (reply) =>
        poolTable([reply.pool]),
      );
    },
  );

  withSettingFlags(onOne('update', "change a pool's settings (owner or admin)"), false)
    .option('--name <name>', 'rename it')
    .action(async (name: string, flags: SettingFlags & { name?: string }, command: Command) => {
      const reply = await connect(command)('pool_update', {
        pool: name,
        name: flags.name,
        ...settingsOf(flags),
      });
      print(command, reply, () => poolTable([reply.pool]));
    });

  onOne('archive', 'make a pool read-only (owner or admin)')
    .option('--undo', 'make it writable again')
    .action(async (name: string, { undo = false }: { undo?: boolean }, command: Command) => {
      print(command, await connect(command)('pool_archive', { pool: name, archived: !undo }), (reply) =>
        poolTable([reply.pool]),
      );
    });

  pool
    .command('list')
    .description('list your pools, or all of them for the admin')
    .addOption(jsonOption())
    .action(async (_flags: unknown, command: Command) => {
      const call = connect(command);
      const pools = (await allPages((page) => call('pool_list', page))).flatMap((page) => page.pools);
      print(command, { pools }, () => poolTable(pools));
    });

  onOne('members', "list a pool's members").action(
    async (name: string, _flags: unknown, command: Command) => {
      const call = connect(command);
      const members = (await allPages((page) => call('member_list', { pool: name, ...page }))).flatMap(
        (page) => page.members,
      );
      const rows = members.map(({ user, role, disabled }) => [user, disabled ? `${role} (disabled)` : role]);
      print(command, { members }, () => table(['USER', 'ROLE'], rows, 'No members.'));
    },
  );

  onOne('add-member', 'add a member, or change their role (owner or admin)')
    .argument('<user>', "the person's name")
    .addOption(choiceOption('--role <role>', 'each includes the ones before it', ROLES).default('writer'))
    .action(async (name: string, user: string, { role }: { role: Role }, command: Command) => {
      const reply = await connect(command)('member_add', { pool: name, user, role });
      print(command, reply, ({ member }) => `${member.user} now has the ${member.role} role in ${name}.`);
    });

  onOne('remove-member', 'remove a member (owner or admin)')
    .argument('<user>', "the person's name")
    .action(async (name: string, user: string, _flags: unknown, command: Command) => {
      print(
        command,
        await connect(command)('member_remove', { pool: name, user }),
        ({ member }) => `Removed ${member.user} from ${name}.`,
      );
    });

  showsAudit(onOne('audit', "show the newest entries of a pool's audit trail"));
  addWebhook(pool);
}

export function poolTable(pools: Pool[]): string {
  const rows = pools.map(
    ({
      name,
      mode,
      role,
      archived,
      required_approvals: approvals,
      self_approval: self,
      proposal_expiry_days: days,
    }) => [
      name,
      archived ? `${mode} (archived)` : mode,
      role ?? 'none',
      mode === 'PROTECTED'
        ? `${approvals}${self ? ', with self-approval' : ''}${days ? `, within ${counted(days, 'day')}` : ''}`
        : '',
    ],
  );
  return table(['POOL', 'MODE', 'YOUR ROLE', 'APPROVALS'], rows, 'No pools.');
}

function withSettingFlags(command: Command, needsMode: boolean): Command {
  return command
    .addOption(
      choiceOption('--mode <mode>', 'how a memory becomes shared', MODES).makeOptionMandatory(needsMode),
    )
    .option('--owner <user>', 'make this person an owner')
    .option('--required-approvals <n>', 'how many approvers a proposal needs', wholeNumber)
    .option('--self-approval', 'while there is one approver, let them approve their own proposals')
    .option('--no-self-approval', 'turn that off')
    .option('--proposal-expiry-days <n>', 'how long a proposal may wait; 0 for ever', wholeNumber);
}

function settingsOf({
  mode,
  owner,
  requiredApprovals,
  selfApproval,
  proposalExpiryDays,
}: SettingFlags): Omit<Request<'pool_create'>, 'name'> {
  return {
    mode,
    owner,
    required_approvals: requiredApprovals,
    self_approval: selfApproval,
    proposal_expiry_days: proposalExpiryDays,
  };
}
