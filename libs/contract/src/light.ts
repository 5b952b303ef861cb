// The contract without its schemas, for the command line and the workers: loading zod would slow each start.
export { COMMAND_OF } from './command-names';
export { describeFault } from './describe-fault';
export { describeError, LoreError, notFound, systemErrorCode } from './errors';
export { LOG_LEVELS } from './log';
export type * from './types';
export * from './vocabulary';
