import type {
  ChangeAction,
  ConflictKind,
  ConflictStatus,
  ErrorBody,
  MemoryKind,
  MemoryStatus,
  Mode,
  ProposalStatus,
  Role,
  Scope,
  Source,
  TokenKind,
  Topic,
  Visibility,
  WebhookEvent,
} from '@lorepool/contract';
import type { Generated, Kysely, Selectable } from 'kysely';
import type { ConversationTables } from './conversation-tables';
import type { GraphTables } from './graph-tables';
import type { ImportTables } from './import-tables';
import type { CommitTables } from './commit-tables';
import type { CodeTables } from './code-tables';
import type { FeedbackTables } from './feedback-tables';
import type { JoiningTables } from './joining-tables';
import type { Json } from './json';
import type { OAuthTables } from './oauth-tables';
import type { SearchTables } from './search-tables';

export type Span = [start: number, end: number];

/** A proposal's text waits as a `proposed` row, so that it is compared like any other. */
export type DraftStatus = 'proposed' | 'discarded';

/** How a change takes effect, from the laxest to the strictest. */
export type Route = 'shared' | 'proposed' | 'private';

/** A memory as a proposal saw it. Its `seq` moves when it is reactivated. */
export interface TargetVersion {
  id: string;
  status: MemoryStatus;
  seq: number;
}

/** What became of a command. It holds ids and fixed wording, never a memory's text. */
export interface Outcome {
  status: 'stored' | 'proposed' | 'duplicate' | 'refused';
  /** For a proposal this is its draft, whose id is not shown. */
  memoryId?: string;
  retiredTwinId?: string;
  /** The same proposal of the same author, which was rejected before. */
  rejectedTwinId?: string;
  proposalId?: string;
  proposalStatus?: ProposalStatus;
  notices?: string[];
  /** Of a command with several items: how many had each result. */
  counts?: Record<string, number>;
  error?: ErrorBody;
}

export interface PlanClash {
  memoryId: string;
  severityRank: number;
  kind: ConflictKind;
  confidence: number;
  explanation: string;
  isUpdate: boolean;
  memorySpan: Span;
  planSpan: Span;
}

export interface Tables
  extends
    ConversationTables,
    GraphTables,
    ImportTables,
    CommitTables,
    CodeTables,
    FeedbackTables,
    JoiningTables,
    OAuthTables,
    SearchTables {
  deployment: {
    id: string;
    hashKey: string;
    /** Where the gateway that started last is reached, for links that other services send. */
    url: string | null;
    /** The embedder of the `pools` that started last, to which all memories are brought. */
    embedder: string | null;
  };
  person: {
    id: string;
    name: string;
    isAdmin: Generated<boolean>;
    disabledAt: Date | null;
    /** Their name is a placeholder since, and they stay disabled. */
    erasedAt: Date | null;
    createdAt: Generated<Date>;
  };
  token: {
    id: string;
    personId: string;
    hash: string;
    kind: TokenKind;
    label: string | null;
    poolIds: string[] | null;
    defaultPoolId: string | null;
    readOnly: boolean;
    issuedBy: string;
    createdAt: Generated<Date>;
    expiresAt: Date | null;
    revokedAt: Date | null;
  };
  pool: {
    id: string;
    name: string;
    mode: Mode;
    requiredApprovals: Generated<number>;
    selfApproval: Generated<boolean>;
    proposalExpiryDays: number | null;
    archived: Generated<boolean>;
    lastSeq: Generated<number>;
    createdAt: Generated<Date>;
  };
  member: { poolId: string; personId: string; role: Role };
  memory: {
    id: string;
    poolId: string;
    authorId: string;
    tokenLabel: string | null;
    visibility: Visibility;
    /** Of an `erased` one only its ids and times are left, so that what points to it still holds. */
    status: MemoryStatus | DraftStatus | 'erased';
    text: string;
    textHash: string;
    kind: MemoryKind;
    title: string | null;
    tags: string[];
    key: string | null;
    scope: Json<Scope | null>;
    source: Json<Source | null>;
    asOf: Date;
    paths: string[];
    rejected: boolean;
    /** The keys of an imported note's front matter that mean nothing to lorepool, kept for an export. */
    frontMatter: Json<Record<string, unknown> | null>;
    artifact: Generated<boolean>;
    publishedAs: string | null;
    proposalId: string | null;
    acceptOrder: number;
    /** The last command that said this holds. No command accepted before it may supersede it. */
    affirmedOrder: number;
    seq: number;
    checked: Generated<boolean>;
    /** It met the other proposals before it was approved, so they need not wait for its second comparison. */
    checkedAsDraft: Generated<boolean>;
    /** The version of the rules that made its terms, paths and entities. */
    indexedAs: Generated<string>;
    /** The model of its excerpts' vectors. Empty while they have none. */
    embeddedBy: Generated<string>;
    activatedAt: Generated<Date>;
    createdAt: Generated<Date>;
  };
  succession: { successorId: string; predecessorId: string };
  statusChange: {
    id: Generated<number>;
    memoryId: string;
    status: MemoryStatus;
    personId: string;
    reason: string | null;
    /** Shared by all that one command changed, so that it can be undone as a whole. */
    acceptOrder: number | null;
    at: Generated<Date>;
  };
  passage: {
    memoryId: string;
    model: string;
    spanStart: number;
    spanEnd: number;
    embedding: string;
    identifiers: string[];
    /** A hash that sentences share if they differ only in numbers. Null for one stored before shapes were. */
    shape: string | null;
    namesOccasion: boolean;
  };
  /** A recall that returned the memory. It names neither the person nor the query. */
  recall: { memoryId: string; weight: number; at: Generated<Date> };
  privateCheck: { memoryId: string; personId: string };
  proposal: {
    id: string;
    poolId: string;
    authorId: string;
    tokenLabel: string | null;
    status: Generated<ProposalStatus>;
    fingerprint: string;
    /** The first of the proposals that say nearly the same. */
    repeatOf: string | null;
    announced: Generated<boolean>;
    acceptOrder: number;
    createdAt: Generated<Date>;
    closedAt: Date | null;
  };
  proposalChange: {
    proposalId: string;
    position: number;
    action: ChangeAction;
    draftId: string | null;
    targets: Json<TargetVersion[]>;
    premises: Json<TargetVersion[]>;
    originalId: string | null;
    reason: string | null;
    resultId: string | null;
  };
  vote: {
    proposalId: string;
    personId: string;
    approve: boolean;
    supersede: string[];
    reason: string | null;
    at: Generated<Date>;
  };
  conflict: {
    id: string;
    poolId: string;
    aId: string;
    bId: string;
    privateTo: string | null;
    status: ConflictStatus;
    severityRank: number;
    kind: ConflictKind;
    confidence: number;
    explanation: string;
    isUpdate: boolean;
    aSpan: Span;
    bSpan: Span;
    clashHashes: string[];
    model: string;
    statusReason: string | null;
    announced: Generated<boolean>;
    createdAt: Generated<Date>;
    closedAt: Date | null;
  };
  command: {
    id: string;
    acceptOrder: Generated<number>;
    operation: string;
    personId: string;
    tokenId: string;
    poolId: string;
    route: Route;
    awaited: boolean;
    input: Json<object | null>;
    inputHash: string;
    idempotencyHash: string | null;
    masked: string[];
    outcome: Json<Outcome | null>;
    /** What its agent was answered, until that agent has learned how it ended. */
    untold: 'queued' | 'unchecked' | null;
    acceptedAt: Generated<Date>;
  };
  plan: {
    id: string;
    poolId: string;
    personId: string;
    text: string;
    /** Set where the text is a document's, which meets shared memories only. */
    passage: Json<{ kind: MemoryKind; title: string | null; scope: Scope | null } | null>;
    clashes: Json<PlanClash[] | null>;
    createdAt: Generated<Date>;
  };
  /** A browser's sign-in, or the one-time link that leads to one. It acts as its token. */
  session: { hash: string; kind: 'link' | 'cookie'; tokenId: string; expiresAt: Date };
  webhook: {
    poolId: string;
    url: string;
    secret: string;
    events: WebhookEvent[];
    minSeverityRank: number;
    includeText: boolean;
    /** What came before is no news. */
    since: Generated<Date>;
    lastCallAt: Date | null;
    lastError: string | null;
  };
  webhookCall: {
    id: string;
    poolId: string;
    proposalIds: string[];
    conflictIds: string[];
    tries: Generated<number>;
    dueAt: Generated<Date>;
  };
  outbox: {
    id: Generated<number>;
    topic: Topic;
    ref: string;
    personId: string;
    sentEpoch: string | null;
    sentAt: Date | null;
    failures: Generated<number>;
    lastError: string | null;
    deadAt: Date | null;
  };
  audit: {
    id: string;
    at: Generated<Date>;
    action: string;
    area: 'administration' | Visibility;
    actorId: string;
    tokenLabel: string | null;
    poolId: string | null;
    concernsId: string | null;
    targetId: string | null;
    details: Json<Record<string, string | number | boolean>>;
  };
}

/** A connection pool or a transaction. Inside a transaction use only that: PGlite has one connection. */
export type Db = Kysely<Tables>;
export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
