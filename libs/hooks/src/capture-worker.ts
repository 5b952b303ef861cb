import { json } from 'node:stream/consumers';
import { agentConnection, createClient, type Connection } from '@lorepool/client';
import { LIMITS } from '@lorepool/contract/light';
import { distilTranscript } from '@lorepool/distil';
import { maskSecrets } from '@lorepool/secrets';
import { conversationNotes, NOTES_FOLDER } from './conversation-notes';
import { digest } from './digest';
import { clearFailure, recordFailure } from './failure';
import { idKeyer } from './keyed-ids';
import { removeOldFiles } from './old-files';
import { sendSpooled, spool, SPOOL_FOLDER } from './spool';
import type { CaptureJob } from './start-capture';
import { workTreeId } from './work-tree';

const SENDING_MS = 10_000;

async function capture(job: CaptureJob, connection: Connection): Promise<void> {
  const { event, conversation, folder, transcript, lastReply } = job;
  const capturedAt = new Date().toISOString();
  const { statements, reversed } = await distilTranscript(transcript, lastReply);
  if (statements.length + reversed.length === 0) return;

  // The handoff changes with every reply, and is not worth a new version each time.
  const lasting = statements.filter(({ kind }) => kind !== 'handoff').map(({ id }) => id);
  const summary = digest(JSON.stringify([connection.token, lasting, reversed]));
  const notes = conversationNotes(conversation);
  if (event === 'Stop' && notes.read('captured') === summary) return;

  const keyed = idKeyer();
  const { value: masked } = await maskSecrets(
    statements.slice(-LIMITS.batchItems).map(({ id, text, kind }) => ({ id: keyed(id), text, kind })),
  );
  await spool(connection, folder, {
    conversation,
    captured_at: capturedAt,
    turn_started_at: job.promptedAt,
    work_tree: await workTreeId(job.shellFolder ?? folder),
    statements: masked,
    reversed: reversed.slice(-LIMITS.batchItems).map(keyed),
  });
  notes.write('captured', summary);
}

const job = (await json(process.stdin)) as CaptureJob;
try {
  const connection = agentConnection();
  await capture(job, connection);
  [NOTES_FOLDER, SPOOL_FOLDER].forEach(removeOldFiles);
  const signal = AbortSignal.timeout(SENDING_MS);
  await sendSpooled(
    connection,
    createClient(connection.url, connection.token, { ...connection, signal, patienceMs: 0 }),
  );
  clearFailure(job.event);
} catch (error) {
  recordFailure(job.event, error);
}
