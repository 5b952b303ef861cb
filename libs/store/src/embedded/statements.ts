// PGlite's own `query` parses and plans each time, which takes longer than running most of our statements.
import { parse, protocol, type PGlite } from '@electric-sql/pglite';
import type { QueryRows } from './messages';

const MOST_STATEMENTS = 400;
/** A longer one lists its rows, and is seldom seen again. */
const LONGEST_KEPT = 8000;

const { serialize } = protocol;

export type Query = (text: string, parameters: unknown[]) => Promise<QueryRows>;

interface Statement {
  name: string;
  parameterTypes: number[];
}

/** Runs one query at a time, and keeps the statements that were used last prepared. */
export function preparingQueries(db: PGlite): Query {
  const kept = new Map<string, Statement>();
  let made = 0;

  const send = (...messages: Uint8Array[]): ReturnType<PGlite['execProtocolStream']> =>
    db.execProtocolStream(Buffer.concat([...messages, serialize.sync()]), { syncToFs: false });

  async function prepare(text: string): Promise<Statement> {
    const name = `statement_${++made}`;
    const replies = await send(serialize.parse({ name, text }), serialize.describe({ type: 'S', name }));
    return { name, parameterTypes: parse.parseDescribeStatementResults(replies) };
  }

  async function keep(text: string): Promise<Statement> {
    const statement = kept.get(text) ?? (await prepare(text));
    // A map keeps its order, so the first is the one that was used longest ago.
    kept.delete(text);
    kept.set(text, statement);
    for (const [oldest, { name }] of kept) {
      if (kept.size <= MOST_STATEMENTS) break;
      kept.delete(oldest);
      await send(serialize.close({ type: 'S', name }));
    }
    return statement;
  }

  function textOf(value: unknown, type = 0): string | null {
    if (value === null || value === undefined) return null;
    return db.serializers[type]?.(value) ?? (value as string | number).toString();
  }

  async function run(text: string, parameters: unknown[]): Promise<QueryRows> {
    const { name, parameterTypes } = await keep(text);
    const values = parameters.map((value, index) => textOf(value, parameterTypes[index]));
    const replies = await send(
      serialize.bind({ statement: name, values }),
      serialize.describe({ type: 'P' }),
      serialize.execute({}),
    );
    const [{ rows, affectedRows = 0 } = { rows: [] }] = parse.parseResults(replies, db.parsers);
    return { rows, rowCount: affectedRows };
  }

  return async (text, parameters) => {
    if (text.length <= LONGEST_KEPT) return run(text, parameters);
    const { rows, affectedRows = 0 } = await db.query(text, parameters);
    return { rows, rowCount: affectedRows };
  };
}
