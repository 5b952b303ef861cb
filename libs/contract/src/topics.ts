/**
 * The events between services. Each carries one id: of a command, a memory or a plan.
 * Work that a caller waits for has other topics than background work, so that a backlog never delays it.
 */
export const TOPICS = [
  'commit',
  'commit_background',
  'propose',
  'propose_background',
  'vote',
  'compare',
  'compare_background',
  'compare_private',
  'plan',
] as const;
export type Topic = (typeof TOPICS)[number];
