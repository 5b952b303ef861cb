export { fingerprintOf, hashOf } from './hashes';
export { GRAMMARS, isTest, languageNamed, languageOf } from './languages';
export { linesOf, parseOutline, SYMBOL } from './outline';
export type { Stretch } from './outline';
export { listIndexes, syncIndex } from './sync/sync-index';
export type { SyncOptions, SyncReport } from './sync/sync-index';
