export type { Input, OperationName, Output, Request } from './contract';
export type { ErrorBody, ErrorCode } from './errors';
export type { MemoryDetails, PageRequest, Scope, Source } from './fields';
export type { Log } from './log';
export type { MemoryFilters } from './operations/memories';
export type { Author, Change, Conflict, ConflictSide } from './records';
export type { Memory, Pool, Proposal, Token, User } from './records';
export type { Topic } from './topics';
