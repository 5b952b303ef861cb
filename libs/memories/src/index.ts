export { contentOf, copyOf, shelfOf } from './change';
export type { Addition, Content, MemoryChange, MemoryRow } from './change';
export { commitAsHistory, commitChange } from './commit';
export { LIVE_STATUSES } from './lifecycle';
export { embedPassages, loadPassages } from './passages';
export type { Passage } from './passages';
export { proposeChange } from './propose';
export { closeProposal, commitProposal, loadFreshChanges } from './settle-proposal';
export { findActiveTwin, findKeyHolder, findRetiredTwin } from './shelf';
