export { exportJsonLines, exportVault, jsonLinesOf } from './export';
export type { Exported } from './export';
export { gather } from './gather';
export type { Gathered } from './gather';
export { followBatch, send } from './send';
export type { Sending, Sent } from './send';
export { watch } from './watch';
export { realPathOf } from './sources';
