import { contract, LoreError, OPERATION_NAMES, PRESETS } from '@lorepool/contract';
import type { OperationName, Preset } from '@lorepool/contract';

const MINIMAL: OperationName[] = [
  'remember',
  'recall',
  'context',
  'memory_get',
  'plan_check',
  'conflict_check',
  'fact_supersede',
  'publish',
  'proposal_list',
  'observe',
];

const STANDARD: OperationName[] = [
  ...MINIMAL,
  'memory_list',
  'fact_invalidate',
  'fact_reactivate',
  'fact_history',
  'conflict_get',
  'conflict_resolve',
  'command_get',
  'whoami',
  'code_search',
  'graph_explore',
  'commit_get',
  'resolve_citation',
  'report_feedback',
  'freshness',
];

export const TOOLS_OF: Record<Preset, OperationName[]> = {
  minimal: MINIMAL,
  standard: STANDARD,
  full: [...new Set([...STANDARD, ...OPERATION_NAMES.filter((name) => contract[name].tool)])],
};

export function presetNamed(name: string | undefined): Preset {
  const wanted = name?.trim().toLowerCase() || 'minimal';
  const preset = PRESETS.find((known) => known === wanted);
  if (preset !== undefined) return preset;
  throw new LoreError('invalid_input', `There is no preset ${JSON.stringify(wanted.slice(0, 40))}.`, {
    hint: `Choose one of: ${PRESETS.join(', ')}.`,
  });
}
