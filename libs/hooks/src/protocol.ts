// What the editors send to a hook, and what they take back.
import { LIMITS } from '@lorepool/contract/light';

export interface HookInput {
  /** Whose settings ran the hook. Cursor runs Claude Code's too, and a plugin runs beside the settings. */
  origin: string;
  editor: 'claude-code' | 'cursor' | 'codex';
  conversation: string | undefined;
  folder: string;
  /** Where the agent's shell is, and so where it commits. */
  shellFolder: string | undefined;
  transcript: string | undefined;
  /** The transcript may not hold it yet. */
  lastReply: string | undefined;
  compacted: boolean;
}

export function parseHookInput(json: string, tool: string): HookInput {
  const fields = fieldsIn(json);
  const textIn = (value: unknown): string | undefined =>
    typeof value === 'string' && value !== '' ? value : undefined;
  const [workspace] = Array.isArray(fields.workspace_roots) ? (fields.workspace_roots as unknown[]) : [];
  const inCursor = tool === 'cursor' || 'cursor_version' in fields;
  return {
    origin: `${tool}${process.env.CLAUDE_PLUGIN_ROOT === undefined ? '' : ' plugin'}`,
    editor: inCursor ? 'cursor' : tool === 'codex' ? 'codex' : 'claude-code',
    conversation: textIn(fields.conversation_id) ?? textIn(fields.session_id),
    // The project before `cwd`, which follows the agent's shell into other repositories.
    folder:
      textIn(workspace) ?? textIn(process.env.CLAUDE_PROJECT_DIR) ?? textIn(fields.cwd) ?? process.cwd(),
    shellFolder: textIn(fields.cwd),
    transcript: textIn(fields.transcript_path),
    lastReply: textIn(fields.last_assistant_message),
    compacted: fields.source === 'compact',
  };
}

function fieldsIn(json: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(json) as object) };
  } catch {
    // The parser's message would quote the user's prompt.
    throw new Error("The hook's input is not JSON.");
  }
}

/** Undefined where there is nothing to say. The context is checked, as a broken daemon may answer anything. */
export function replyTo(event: string, { editor }: HookInput, context: unknown): string | undefined {
  if (typeof context !== 'string' || context === '' || context.length > LIMITS.contextCharacters)
    return undefined;
  // Claude Code wraps the text in this element, which a quoted memory must not close.
  const inert = context.replace(/<(?=\/system-reminder)/gi, '‹');
  return JSON.stringify(
    editor === 'cursor'
      ? { additional_context: inert }
      : { hookSpecificOutput: { hookEventName: event, additionalContext: inert } },
  );
}
