export { formatAge } from './age';
export { formatConflictReport, formatConflicts, formatScanReport } from './conflicts';
export { describeStale, groupReports } from './feedback';
export { HIDDEN, inertJson, inline, quoted } from './inert';
export { formatChange, formatHistory, formatMemory, formatNotices, formatResult } from './memories';
export { counted, formatAuthor, formatDay, formatSource, lines } from './parts';
export { formatComparison, formatProposal } from './proposals';
export { formatGraph } from './graph';
