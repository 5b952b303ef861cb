export { contract, OPERATION_NAMES } from './contract';
export { toJsonSchema } from './json-schema';
export * from './light';
export { parseInput } from './parse-input';
export { errorRecord } from './records';
export { TOPICS } from './topics';
