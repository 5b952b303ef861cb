// Who is calling, and whether they have room for one more request.
import { Transform, type Readable } from 'node:stream';
import { LIMITS, LoreError, NEWS_HEADER } from '@lorepool/contract';
import type { Call, Context } from '@lorepool/operations';
import { sha256, shareOf, type Db } from '@lorepool/store';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { bearerOf } from '../bearer';
import { ratesOf, type RateSettings } from '../rates';
import { Allowance } from './allowance';
import { awaitTurn } from './await-turn';
import { costlyCallsIn, jobsIn, type Asked } from './demand';
import { Ticket } from './ticket';
import { whenOver } from './when-over';

/** Of Postgres's ten. */
const CONNECTIONS_EACH = 4;
const REMEMBERED_CREDENTIALS = 50_000;

export interface AdmittedCall extends Call {
  ticket: Ticket;
}

export const callOf = (request: FastifyRequest): AdmittedCall => request.getDecorator<AdmittedCall>('call');

export class Admission {
  private readonly allowances = new Map<string, Allowance>();
  /** Whose line a request waits in while its token is checked. It grants nothing. */
  private readonly lastSeenAs = new Map<string, Allowance>();
  private readonly shares: { newcomers?: Db; strangers?: Db } = {};

  constructor(
    private readonly context: () => Context,
    private readonly settings: RateSettings,
  ) {}

  /** For the routes that take no token: all of their callers together get one person's share. */
  readonly strangersContext = (): Context => ({
    ...this.context(),
    db: (this.shares.strangers ??= this.newShare()),
  });

  /** Before the body is read. Only a person's own requests can get theirs refused. */
  admit(
    reply: FastifyReply,
    identify: (context: Context) => Promise<Call['access']>,
  ): Promise<Omit<AdmittedCall, 'publicUrl'>> {
    const { request } = reply;
    const context = this.context();
    const ticket = new Ticket();
    const sent = bearerOf(request) ?? request.headers.cookie;
    const credential = sha256(sent ?? '');

    const admitted = ticket.during(async () => {
      const known = this.lastSeenAs.get(credential);
      const db = known?.db ?? (this.shares.newcomers ??= this.newShare());
      if (known) await enter(request, ticket, known);
      else if (sent !== undefined) await awaitTurn(db, request);
      const access = await identify({ ...context, db }).catch((error: unknown) => {
        // Or whoever kept a revoked token could use up its person's allowance.
        if (error instanceof LoreError) this.lastSeenAs.delete(credential);
        throw error;
      });
      const allowance = known ?? this.meet(credential, access.actor.id);
      if (!known) await enter(request, ticket, allowance);
      return { ...context, db: allowance.db, access, ticket, ...listeningOf(reply) };
    });
    ticket.hold();
    whenOver(reply, () => ticket.release());
    return admitted;
  }

  private meet(credential: string, personId: string): Allowance {
    const allowance =
      this.allowances.get(personId) ?? new Allowance(personId, this.newShare(), ratesOf(this.settings));
    this.allowances.set(personId, allowance);
    const [oldest] = this.lastSeenAs.size < REMEMBERED_CREDENTIALS ? [] : this.lastSeenAs.keys();
    if (oldest !== undefined) this.lastSeenAs.delete(oldest);
    this.lastSeenAs.set(credential, allowance);
    return allowance;
  }

  private newShare(): Db {
    return shareOf(this.context().db, this.settings.databaseUrl === undefined ? 1 : CONNECTIONS_EACH);
  }
}

function listeningOf({ request, raw }: FastifyReply): Pick<Call, 'wantsNews' | 'hasHungUp'> {
  const news = request.headers[NEWS_HEADER];
  return { wantsNews: news === undefined ? undefined : news === 'on', hasHungUp: () => raw.destroyed };
}

async function enter({ headers }: FastifyRequest, ticket: Ticket, allowance: Allowance): Promise<void> {
  ticket.allowance = allowance;
  await allowance.countCalls(1);
  ticket.add('calls', 1);
  // A longer one is about to get its 413, unread.
  const bytes = Number(headers['content-length'] ?? 0);
  if (bytes <= LIMITS.bodyBytes) ticket.add('bytes', bytes);
}

/** A body that does not declare its length is counted as it arrives. */
export function countChunks(
  request: FastifyRequest,
  _reply: FastifyReply,
  body: Readable,
  done: (error: null, body: Readable) => void,
): void {
  if (request.headers['transfer-encoding'] === undefined) return done(null, body);
  const counter = new Transform({
    transform(chunk: Buffer, _encoding, next): void {
      try {
        callOf(request).ticket.add('bytes', chunk.length);
      } catch (error) {
        return next(error as Error);
      }
      next(null, chunk);
    },
  });
  // The parser reports the first failure, and may have stopped listening by then.
  done(null, body.pipe(counter.on('error', () => undefined)));
}

/** Once the body is read. An MCP batch is taken or refused as a whole. */
export async function admitWork({ ticket }: AdmittedCall, asked: Asked[]): Promise<void> {
  if (asked.length > 1) await ticket.allowance?.countCalls(asked.length - 1);
  ticket.add('calls', asked.length - 1);
  ticket.add('costlyCalls', costlyCallsIn(asked, ticket.load.bytes));
  const jobs = jobsIn(asked);
  if (jobs > 0) await ticket.allowance?.backlog.add(jobs);
}
