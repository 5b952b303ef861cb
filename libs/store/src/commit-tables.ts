export type CommitTables = object;
