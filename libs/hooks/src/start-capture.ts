import { conversationNotes } from './conversation-notes';
import type { Hook } from './events';

export interface CaptureJob {
  event: string;
  conversation: string;
  folder: string;
  shellFolder: string | undefined;
  promptedAt: string | undefined;
  transcript: string;
  lastReply: string | undefined;
}

/** In a process that outlives the hook, so that no time limit of an editor can lose a capture. */
export async function startCapture({ event, input, workerFile }: Hook): Promise<void> {
  const { transcript, conversation, folder, shellFolder, lastReply } = input;
  if (transcript === undefined || conversation === undefined) return;
  const promptedAt = conversationNotes(conversation).read('prompted') || undefined;
  const { spawn } = await import('node:child_process');
  const worker = spawn(process.execPath, [workerFile], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  worker.stdin.end(
    JSON.stringify({
      event,
      conversation,
      folder,
      shellFolder,
      promptedAt,
      transcript,
      lastReply,
    } satisfies CaptureJob),
  );
  await new Promise((resolve, reject) => worker.on('exit', resolve).on('error', reject));
}
