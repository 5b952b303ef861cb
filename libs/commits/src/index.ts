export { installHook, uninstallHook } from './install';
export type { HookReport } from './install';
export { recordCommits } from './record';
export type { RecordReport } from './record';
export { findRoot, listCommits, openRepository, resolveCommit } from './repository';
export { isSwitchedOn, listOwnCommits, poolOf } from './settings';
