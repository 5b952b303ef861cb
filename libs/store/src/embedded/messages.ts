export type WorkerRequest = { type: 'query'; text: string; parameters: unknown[] } | { type: 'close' };

export interface QueryRows {
  rows: unknown[];
  rowCount: number;
}

/** An Error loses its code on the way between threads, so it travels as plain data. After a fatal one, PGlite is of no more use. */
export type WorkerReply =
  { result: QueryRows } | { error: { message: string; code: string | undefined; fatal: boolean } };

export interface WorkerTask {
  task: 'create' | 'serve';
  folder: string;
}
