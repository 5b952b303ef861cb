export type GraphTables = object;
