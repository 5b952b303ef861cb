// What a page shares with the terminal. Nothing here may import from Node.
export { formatAge } from './age';
export { describeStale, groupReports, type Reported } from './feedback';
export { groupConflicts, type Group } from './groups';
export { HIDDEN, inline } from './inert';
export { counted } from './parts';
export { wordDiff, type DiffPart } from './word-diff';
export { mentionsOf, wordsFor } from './graph-words';
export { isBulk, summaryOf } from './proposal-summary';
