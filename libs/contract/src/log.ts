/** One line for the operator. It never holds a memory's text or a token. */
export type Log = (line: string) => void;
