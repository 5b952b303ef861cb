export type CodeTables = object;
