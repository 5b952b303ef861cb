import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, type Client } from '@lorepool/client';
import { describeError, LIMITS, type Change, type Mode, type TokenKind } from '@lorepool/contract/light';
import { formatChange, formatMemory, formatProposal } from '@lorepool/report';
import { adminTokenFile } from '../folders';
import { Daemon } from './daemon';
import { runDaemon } from './run-daemon';
import { logToStderr } from '../status-display';

const POOLS: Record<string, Mode> = { payments: 'FULL', architecture: 'PROTECTED', research: 'ISOLATED' };

interface Cast {
  anasAgent: Client;
  bensAgent: Client;
  ben: Client;
}

/** Everything that it shows is a real reply of a real daemon. */
export async function demo(): Promise<void> {
  const data = mkdtempSync(join(tmpdir(), 'lorepool-demo-'));
  console.log('Starting a throwaway daemon. Ana and Ben are made up, and nothing is kept.');
  const daemon = new Daemon(
    { data, host: '127.0.0.1', port: 0 },
    (line, { level = 'warn' } = {}) => ['debug', 'info'].includes(level) || logToStderr(line),
  );
  try {
    await runDaemon(daemon, async () => {
      const cast = await setUp(daemon.url, readFileSync(adminTokenFile(data), 'utf8').trim());
      for (const scene of [playFull, playProtected, playIsolated]) await scene(cast);
      console.log('\nThat was all three modes. `lorepool serve` starts a daemon that keeps what it is told.');
    });
  } finally {
    rmSync(data, { recursive: true, force: true });
  }
}

async function setUp(url: string, adminToken: string): Promise<Cast> {
  const admin = createClient(url, adminToken);
  for (const name of ['ana', 'ben']) await admin('user_create', { name });
  for (const [name, mode] of Object.entries(POOLS)) {
    await admin('pool_create', { name, mode, owner: 'ben' });
    await admin('member_add', { pool: name, user: 'ana', role: 'writer' });
  }
  const signIn = async (user: string, kind: TokenKind): Promise<Client> =>
    createClient(url, (await admin('token_issue', { user, kind, label: kind })).token);
  return {
    anasAgent: await signIn('ana', 'agent'),
    bensAgent: await signIn('ben', 'agent'),
    ben: await signIn('ben', 'personal'),
  };
}

async function playFull({ anasAgent, bensAgent }: Cast): Promise<void> {
  heading('FULL: a memory is shared at once, and a contradiction is caught as it is written');
  await remember("Ana's agent", anasAgent, 'payments', 'Card numbers must never be written to the logs.');
  await remember("Ben's agent", bensAgent, 'payments', 'Log the full card number when a payment fails.');
  await recall("Ana's agent", anasAgent, 'payments', 'what may go in the logs?');
}

async function playProtected({ anasAgent, bensAgent, ben }: Cast): Promise<void> {
  heading('PROTECTED: a person approves what becomes shared');
  const change = await remember(
    "Ana's agent",
    anasAgent,
    'architecture',
    'Services talk to each other through the event bus.',
  );
  const id = change.proposal_id ?? '';
  await recall("Ben's agent", bensAgent, 'architecture', 'how do services talk?');
  step(
    "Ben's agent tries to approve it",
    await bensAgent('proposal_approve', { id }).then(({ status }) => status, describeError),
  );
  step('Ben reads it', formatProposal((await ben('proposal_get', { id })).proposal));
  step('Ben approves it', `It is ${(await ben('proposal_approve', { id })).status}.`);
  await recall("Ben's agent", bensAgent, 'architecture', 'how do services talk?');
}

async function playIsolated({ anasAgent, bensAgent }: Cast): Promise<void> {
  heading('ISOLATED: a memory is private until its author publishes it');
  const { id = '' } = await remember(
    "Ana's agent",
    anasAgent,
    'research',
    'Batching the ledger writes halved the import time.',
  );
  await recall("Ben's agent", bensAgent, 'research', 'faster imports');
  step("Ana's agent publishes it", formatChange(await anasAgent('publish', { id }), 'Published as'));
  await recall("Ben's agent", bensAgent, 'research', 'faster imports');
}

async function remember(who: string, call: Client, pool: string, text: string): Promise<Change> {
  const change = await call('remember', { pool, text, wait_ms: LIMITS.waitMs });
  step(`${who} remembers "${text}"`, formatChange(change));
  return change;
}

async function recall(who: string, call: Client, pool: string, query: string): Promise<void> {
  const { results } = await call('recall', { pool, query });
  step(`${who} recalls "${query}"`, results.map(formatMemory).join('\n') || 'Nothing found.');
}

function heading(text: string): void {
  console.log(`\n== ${text}`);
}

function step(action: string, reply: string): void {
  console.log(`\n${action}\n${reply.replace(/^(?=.)/gm, '    ')}`);
}
