import { AbilityBuilder, createMongoAbility } from '@casl/ability';
import { rolesFrom } from '@lorepool/contract';
import type { Actor } from './actor';
import { auditRules } from './rules/audit';
import { codeRules } from './rules/code';
import { conflictRules } from './rules/conflict';
import { erasureRules } from './rules/erasure';
import { feedbackRules } from './rules/feedback';
import { importRules } from './rules/import';
import { inviteRules } from './rules/invite';
import { limitRules } from './rules/limits';
import { memoryRules } from './rules/memory';
import { peopleRules } from './rules/people';
import { poolRules } from './rules/pool';
import { proposalRules } from './rules/proposal';
import { webhookRules } from './rules/webhook';
import type { Ability, Rules } from './vocabulary';

const RULE_FILES = [
  poolRules,
  memoryRules,
  codeRules,
  proposalRules,
  importRules,
  conflictRules,
  feedbackRules,
  peopleRules,
  erasureRules,
  inviteRules,
  webhookRules,
  auditRules,
  limitRules,
];

export function abilityOf(actor: Actor): Ability {
  const { can, cannot, build } = new AbilityBuilder<Ability>(createMongoAbility);
  const reachable = actor.memberships.filter(({ poolId }) => actor.token.poolIds?.includes(poolId) ?? true);
  const poolsWhere: Rules['poolsWhere'] = (test) => ({
    $in: reachable.filter(test).map(({ poolId }) => poolId),
  });
  const rules: Rules = {
    can,
    cannot,
    actor,
    poolsWhere,
    as: (least, ...modes) =>
      poolsWhere(
        ({ role, mode }) => rolesFrom(least).includes(role) && (modes.length === 0 || modes.includes(mode)),
      ),
    actsAsAdmin: actor.isAdmin && actor.token.kind === 'personal' && actor.token.poolIds === null,
  };
  for (const addRules of RULE_FILES) addRules(rules);
  return build();
}
