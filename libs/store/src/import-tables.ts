export type ImportTables = object;
